use mobmind_language::{Analysis, Edit, EditError, Trigger};

use crate::navigation::{MELEE, ORC};
use crate::project::Project;

type Edits = Result<Vec<Edit>, EditError>;

/// Each line of `diff` starts with a space, `-` or `+`. It is also tried as Windows saves it.
#[track_caller]
fn check(diff: &str, change: impl Fn(&Analysis) -> Edits) {
    let side = |other: char| -> String {
        let lines = diff.lines().skip(1).filter(|line| !line.starts_with(other));
        lines
            .map(|line| format!("{}\n", line.get(1..).unwrap_or("")))
            .collect()
    };
    assert_eq!(Project::new(&side('+')).edit(&change).text(), side('-'));
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(
        Project::new(&windows(side('+'))).edit(&change).text(),
        windows(side('-'))
    );
}

fn refusal(text: &str, change: impl Fn(&Analysis) -> Edits) -> String {
    change(&Project::new(text).analysis())
        .unwrap_err()
        .to_string()
}

#[test]
fn a_new_state_follows_its_parents_last_child_and_hides_no_name() {
    check(
        r#"
 [state.idle]

 [state.fight.chase]
-go = [{ to = "idle", on = "lost" }] # gives up
+go = [{ to = ".idle", on = "lost" }] # gives up
+
+[state.fight.idle]

 # The end.
 [state.dead]"#,
        |it| it.add_state("fight", "idle"),
    );
    assert_eq!(
        Project::new("").edit(|it| it.add_state("", "idle")).text(),
        "[state.idle]\n"
    );
    check(
        "\n [state]\n-a = { b = {} }\n+a = { b = {}, c = {} }",
        |it| it.add_state("a", "c"),
    );
}

#[test]
fn renaming_a_state_changes_headers_and_paths_but_no_comment_or_namesake() {
    check(
        r#"
 [state]
-initial = "fight"
+initial = "war"
 [state.idle] # before the fight
-go = [{ to = "fight.chase", on = "fight", when = "since(.fight) > 1" }]
+go = [{ to = "war.chase", on = "fight", when = "since(.war) > 1" }]
-[state.fight.wait]
-[state."fight".chase]
+[state.war.wait]
+[state."war".chase]"#,
        |it| it.rename_state("fight", "war"),
    );
}

#[test]
fn renaming_a_state_lengthens_names_that_it_would_make_ambiguous() {
    check(
        r#"
 [state.idle]
-go = [{ to = "x", on = "e" }, { to = "y", on = "f" }]
+go = [{ to = "a.x", on = "e" }, { to = "b.x", on = "f" }]
 [state.a.x]
-[state.b.y]
+[state.b.x]"#,
        |it| it.rename_state("b.y", "x"),
    );
}

#[test]
fn renaming_reaches_every_file_that_uses_the_name() {
    let project = |cursor: &str| {
        Project::new(&MELEE.replacen(&cursor.replace('|', ""), cursor, 1))
            .with("orc", &ORC.replace("parts/melee", "main"))
            .with("stranger", MELEE)
    };
    for (cursor, old) in [("dist|ance", "distance"), ("sw|ing", "swing")] {
        let before = project(cursor);
        let after = before.edit(|it| it.rename(before.cursor, "新"));
        assert_eq!(after.files[0].1, before.files[0].1.replace(old, "新"));
        assert_eq!(after.files[1].1, before.files[1].1.replace(old, "新"));
        assert_eq!(after.files[2].1, MELEE);
    }
}

#[test]
fn renaming_a_field_of_two_events_renames_both() {
    let text = "[events]\nhit = { da|mage = 0 }\nburn = { damage = 0 }\n[state.a]\ngo = [{ on = [\"hit\", \"burn\"], when = \"event.damage > 1\" }]";
    let project = Project::new(text);
    assert_eq!(
        project.edit(|it| it.rename(project.cursor, "harm")).text(),
        project.text().replace("damage", "harm")
    );
}

#[test]
fn a_rename_that_would_merge_or_break_names_is_refused() {
    let rename =
        |text: &str, name: &str| refusal(text, |it| it.rename(Project::new(text).cursor, name));
    let text = "[params]\nreach = 1\n[vars]\nh|p = 1\n[state.a]";
    assert_eq!(rename(text, "reach"), "the param `reach` already exists");
    assert_eq!(rename(text, "time"), "`time` is a built-in word");
    assert_eq!(
        rename(text, "a\"\n"),
        "`a\\\"` is not a name: names use only letters, digits and `_`"
    );
    assert!(rename(text, "12").starts_with("`12` reads as a number"));
    assert_eq!(
        rename("[state.a]\ngo = [{ on = [\"|e\", \"f\"] }]", "f"),
        "the event `f` already exists"
    );
    assert_eq!(
        rename("[state.a]\ng|o = []", "x"),
        "only names that the brain declares can be renamed"
    );
}

#[test]
fn a_moved_state_takes_its_children_and_comments_along() {
    check(
        r#"
 [state]
-initial = "stun"

-# Knocked out.
-[state.stun] # briefly
-go = [{ to = "idle", after = "1s" }]
-# (tuned)
-
-[state.stun.deep]
-
 [state.idle]
-go = [{ to = "stun.deep", on = "hit" }, { to = ".stun", on = "trip" }]
+go = [{ to = "stun.deep", on = "hit" }, { to = ".fight.stun", on = "trip" }]

 [state.fight.idle]
+
+# Knocked out.
+[state.fight.stun] # briefly
+go = [{ to = ".idle", after = "1s" }]
+# (tuned)
+
+[state.fight.stun.deep]

 [state.dead]"#,
        |it| it.move_state("stun", "fight"),
    );
}

#[test]
fn a_parent_outlives_the_child_that_declared_it() {
    check("\n-[state.a.x]\n+[state.a]\n [state.b]\n+[state.x]", |it| {
        it.move_state("a.x", "")
    });
    check(
        "\n [state.b]\n-[state.a.x]\n+[state.a]\n [state.c]\n [state.a.y]",
        |it| it.delete_state("a.x"),
    );
}

#[test]
fn deleting_a_state_deletes_what_leads_to_it() {
    check(
        r#"
 [state.idle]
-any = [{ to = "flee", on = "fear" }]
 go = [
-    # Runs when hurt.
-    { to = "flee.far", on = "hit" }, # far
     { to = "idle", on = "poke" }, # stays
-    { on = "e", pick = [{ to = "idle" }, { to = "flee" }, { to = "far" }] },
+    { on = "e", pick = [{ to = "idle" }] },
-    { on = "f", pick = [{ to = "flee" }] },
 ]

-# Runs.
-[state.flee]
-
-[state.flee.far]
-go = [{ to = "idle", when = "in(flee)" }]
-
 [state.dead]"#,
        |it| it.delete_state("flee"),
    );
    check(
        "\n [state]\n-a = { x = {}, y = {} }\n+a = { y = {} }",
        |it| it.delete_state("a.x"),
    );
    check(
        "\n [state]\n-a.final = true\n-a.tags = []\n b.final = true",
        |it| it.delete_state("a"),
    );
}

#[test]
fn a_transition_is_added_in_the_style_of_its_list() {
    let add = |it: &Analysis| it.add_transition("a", "b");
    check(
        "\n [state.a] # first\n+go = [{ to = \"b\" }]\n\n [state.b]",
        add,
    );
    check(
        "\n [state.a]\n-go = []\n+go = [{ to = \"b\" }]\n [state.b]",
        add,
    );
    check(
        "\n [state.a]\n-go = [{ on = \"e\" }] # c\n+go = [\n+    { on = \"e\" },\n+    { to = \"b\" },\n+] # c\n [state.b]",
        add,
    );
    check(
        "\n [state.a]\n go = [\n-\t{ on = \"e\" } # c\n+\t{ on = \"e\" }, # c\n+\t{ to = \"b\" }\n ]\n [state.b]",
        add,
    );
    check(
        "\n [[state.a.go]]\n on = \"e\"\n+[[state.a.go]]\n+to = \"b\"\n [state.b]",
        add,
    );
    check(
        "\n+[state.a]\n+go = [{ to = \"b\" }]\n [state.a.x]\n [state.b]",
        add,
    );
    check(
        "\n [state]\n a.tags = []\n+a.go = [{ to = \"b\" }]\n b = {}",
        add,
    );
    check(
        "\n [state]\n-a = {}\n+a = { go = [{ to = \"b\" }] }\n b = {}",
        add,
    );
}

#[test]
fn a_condition_is_added_changed_and_removed() {
    let case = |before: &str, after: &str, condition: &str| {
        check(
            &format!(
                "\n [state.a]\n any = [{{ to = \"a\", on = \"e\" }}]\n-go = [{before}] # c\n+go = [{after}] # c"
            ),
            |it| it.set_trigger("a", 1, Trigger::When, condition),
        );
    };
    case(
        "{ to = 'a' }",
        "{ to = 'a', when = \"time > 1\" }",
        " time > 1 ",
    );
    case(
        "{ when = true, to = 'a' }",
        "{ when = \"time > 1\", to = 'a' }",
        "time > 1",
    );
    case("{ when = 'true', to = 'a' }", "{ to = 'a' }", "");
    case("{ to = 'a', when = 'true' }", "{ to = 'a' }", "");

    let odd = "\" }]\n[state.b] \\ \u{1b}";
    let after = Project::new("oops = 1\n[state.a]\ngo = [{ to = 'a' }]")
        .edit(|it| it.set_trigger("a", 0, Trigger::When, odd))
        .analysis();
    assert_eq!(
        (
            after.trigger("a", 0, Trigger::When).unwrap().as_str(),
            after.outline().len()
        ),
        (odd, 1)
    );
}

#[test]
fn events_and_delays_are_set_as_people_type_them() {
    let set = |trigger, text| {
        Project::new("[state.a]\ngo = [{ to = 'a' }]")
            .edit(|it| it.set_trigger("a", 0, trigger, text))
    };
    let events = set(Trigger::On, "hit,burn");
    assert!(
        events
            .text()
            .ends_with("{ to = 'a', on = [\"hit\", \"burn\"] }]")
    );
    assert_eq!(
        events.analysis().trigger("a", 0, Trigger::On).unwrap(),
        "hit, burn"
    );
    assert!(
        set(Trigger::After, "0.5")
            .text()
            .ends_with("{ to = 'a', after = \"0.5s\" }]")
    );
    let refused = refusal(events.text(), |it| {
        it.set_trigger("a", 0, Trigger::When, "hp < 1")
    });
    assert!(refused.starts_with("no variable or param is named `hp`"));
}

#[test]
fn a_transition_is_deleted_with_its_comma() {
    check(
        "\n [state.a]\n-go = [{ on = 'e' }, { on = 'f' }]\n+go = [{ on = 'f' }]",
        |it| it.delete_transition("a", 0),
    );
    check("\n [state.a]\n-go = [{ on = 'e' }]", |it| {
        it.delete_transition("a", 0)
    });
    check("\n [state]\n-a.go = [{ on = 'e' }]\n+a = {}", |it| {
        it.delete_transition("a", 0)
    });
    check(
        "\n-[[state.a.go]]\n-on = 'e'\n+[state.a]\n [state.b]",
        |it| it.delete_transition("a", 0),
    );
}

#[test]
fn a_state_of_an_included_file_is_edited_there() {
    let project = Project::new(ORC).with("parts/melee.brain.toml", MELEE);
    let added = project.edit(|it| it.add_state("fight", "block"));
    assert_eq!(
        (added.text(), &added.files[1].1),
        (ORC, &format!("{MELEE}[state.block]\n"))
    );
    let deleted = project.edit(|it| it.delete_state("fight.swing"));
    assert!(
        deleted.files.iter().all(|file| !file.1.contains("swing"))
            && deleted.analysis().brain().is_some()
    );
    assert!(
        project
            .analysis()
            .add_transition("fight.swing", "idle")
            .unwrap_err()
            .to_string()
            .contains("can only name its own states")
    );
}

#[test]
fn a_variant_is_edited_where_each_thing_is_written() {
    let base = "[state.a]\ngo = [{ to = \"b\", on = \"e\" }]\n[state.b]\ngo = [{ to = \"a\", on = \"e\" }]\n";
    let variant = "extends = \"base\"\n\n[state.b]\ngo = [{ to = \"b\", on = \"f\" }]\n";
    let project = Project::new(variant).with("base", base);
    let texts = |after: Project| (after.files[0].1.clone(), after.files[1].1.clone());
    assert_eq!(
        texts(project.edit(|it| it.add_state("a", "x"))),
        (format!("{variant}\n[state.a.x]\n"), base.into())
    );
    assert_eq!(
        texts(project.edit(|it| it.delete_transition("b", 0))),
        (
            "extends = \"base\"\n\n[state.b]\ngo = []\n".into(),
            base.into()
        )
    );
    assert_eq!(
        texts(project.edit(|it| it.set_trigger("a", 0, Trigger::On, "g"))),
        (variant.into(), base.replacen("\"e\"", "\"g\"", 1))
    );
    let renamed = |text: &str| text.replace(".b]", ".c]").replace("\"b\"", "\"c\"");
    assert_eq!(
        texts(project.edit(|it| it.rename_state("b", "c"))),
        (renamed(variant), renamed(base))
    );
    let moved = project.edit(|it| it.move_state("b", "a")).analysis();
    assert_eq!(
        moved
            .brain()
            .unwrap()
            .states()
            .map(|state| state.path())
            .collect::<Vec<_>>(),
        ["a", "a.b"]
    );
    assert_eq!(moved.trigger("a.b", 0, Trigger::On).unwrap(), "f");
}

#[test]
fn a_tied_variable_is_renamed_apart_from_the_one_that_it_stands_for() {
    let text = "[vars]\nprey = 0\ndistance = 0\n[state.a]\ninclude = \"melee\"\nvars = [{ dist|ance = \"prey\" }]";
    let project = Project::new(text).with("melee", MELEE);
    let after = project.edit(|it| it.rename(project.cursor, "gap"));
    assert_eq!(
        (after.text(), &after.files[1].1),
        (
            &*text.replace("dist|ance", "gap"),
            &MELEE.replace("distance", "gap")
        )
    );
}

#[test]
fn a_choice_is_renamed_but_no_text_that_reads_the_same() {
    let text = "[vars]\narm = { one_of = [\"ax|e\", \"bow\"], value = \"axe\" }\n[state.a]\nenter = [\"arm = axe\", \"emit(say, axe)\"]\n\
                [cues]\nsay = { word = { type = \"text\", value = \"axe\" } }";
    let project = Project::new(text);
    assert_eq!(
        project.edit(|it| it.rename(project.cursor, "club")).text(),
        project.text().replacen("axe", "club", 3)
    );
}

#[test]
fn an_edit_that_would_break_the_brain_is_refused_with_the_cause() {
    let text =
        "[state.a]\ngo = [{ to = \"c\", when = \"in(b)\" }]\n[state.b]\n[state.c]\nfinal = true";
    assert_eq!(
        refusal(text, |it| it.delete_state("b")),
        "line 2 of main.brain.toml still asks about `b`; change that first"
    );
    assert_eq!(
        refusal(text, |it| it.add_state("c", "x")),
        "a final state cannot have children\nin main.brain.toml: final = true"
    );
    assert_eq!(
        refusal(text, |it| it.add_state("", "a")),
        "the state `a` already exists"
    );
    assert_eq!(
        refusal(text, |it| it.move_state("a", "a")),
        "a state cannot move into itself"
    );
    assert_eq!(
        refusal(text, |it| it.set_trigger("a", 1, Trigger::When, "")),
        "`a` has no transition 2"
    );
    assert_eq!(
        refusal("[state.a]\ngo = [{\n", |it| it.add_state("", "b")),
        "first mend the syntax in line 2 of main.brain.toml"
    );
    assert_eq!(
        refusal("<scxml/>", |it| it.add_state("", "b")),
        "only TOML brains can be edited from the chart"
    );
}
