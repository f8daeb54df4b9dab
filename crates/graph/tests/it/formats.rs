use mobmind::Brain;
use mobmind_graph::{dot, mermaid, svg};

const WOLF: &str = r#"
[vars]
hp = 3

[state.alive]
any = [{ to = "dead", when = "hp < 1 && true" }]

[state.alive.sleep]
exit = ["emit(yawn)"]

[state.dead]
final = true
"#;

fn wolf(file_name: &str) -> Brain {
    Brain::load(file_name, WOLF.as_bytes()).unwrap()
}

#[test]
fn svg_keeps_every_text_as_text() {
    let picture = svg(&wolf("<script>&\"\u{1b}.brain.toml"));
    let document = roxmltree::Document::parse(&picture).unwrap();
    let texts = |tag: &str| -> Vec<&str> {
        document
            .descendants()
            .filter(|node| node.has_tag_name(tag))
            .filter_map(|node| node.text())
            .collect()
    };
    assert_eq!(texts("title"), ["<script>&\"\u{fffd}"]);
    assert_eq!(
        texts("text"),
        [
            "alive",
            "sleep",
            "exit: emit(yawn)",
            "dead",
            "any",
            "when hp < 1 && true"
        ]
    );
}

#[test]
fn mermaid_nests_states_and_spells_out_punctuation() {
    let expected = r#"flowchart TB
  subgraph n0 ["alive"]
    n1("sleep<br>exit#58; emit(yawn)")
    n4((" "))
    n5(["any"])
  end
  n2((("dead")))
  n3((" "))
  n3 --> n0
  n4 --> n1
  n5 ==>|"when hp #60; 1 #38;#38; true"| n2
"#;
    assert_eq!(mermaid(&wolf("wolf.brain.toml")), expected);
}

#[test]
fn dot_nests_states_and_quotes_names() {
    let expected = r#"digraph "a\"b" {
  graph [compound=true, fontname=monospace, labeljust=l]
  node [fontname=monospace, fontsize=11, shape=box, style=rounded]
  edge [fontname=monospace, fontsize=10]
  subgraph cluster_0 {
    graph [label="alive", style=rounded]
    n0 [shape=point, style=invis]
    n1 [label="sleep\nexit: emit(yawn)", style=rounded]
    n4 [label="", shape=point, width=0.12]
    n5 [label="any", shape=oval, color=firebrick, height=0.3, width=0.5]
  }
  n2 [label="dead", peripheries=2]
  n3 [label="", shape=point, width=0.12]
  n3 -> n0 [label="", lhead=cluster_0]
  n4 -> n1 [label=""]
  n5 -> n2 [label="when hp < 1 &amp;&amp; true", color=firebrick]
}
"#;
    assert_eq!(dot(&wolf("a\"b.brain.toml")), expected);
}

const RAIDER: &str = "vars = { near = true }
    [state.fight]
    choose = 'first'
    go = [{ on = 'e', max_run = 1, pick = [{ to = 'rest', when = 'not near' }, { to = 'strike' }] }]
    [state.fight.strike]
    when = 'near'
    cooldown = '2s'
    steps = [
        { run = 'turn()', limit = '2s', optional = true },
        { repeat = 3, steps = [{ run = ['play(lunge)', 'dash(400)'] }, 'wait(0.2s)'] },
    ]
    [state.fight.rest]
    loop = true
    steps = 'wait(1s)'";

#[test]
fn gates_choosers_options_and_steps_are_shown() {
    let brain = Brain::from_toml(RAIDER).unwrap();
    let layout = mobmind_graph::Layout::new(&brain);
    let texts: Vec<&str> = layout.texts().iter().map(|text| text.content()).collect();
    for lines in [
        &["fight", "choose first: strike, rest"][..],
        &[
            "strike",
            "when near",
            "cooldown 2s",
            "1. turn(), limit 2s, optional",
            "2. repeat 3:",
            "2.1 together:",
            "2.1.1 play(lunge)",
            "2.1.2 dash(400)",
            "2.2 wait(0.2s)",
        ],
        &["rest", "loop:", "1. wait(1s)"],
        &["on e, pick, max_run 1"],
        &["1", "when not near"],
    ] {
        assert!(
            texts.windows(lines.len()).any(|found| found == lines),
            "{lines:?} in {texts:?}"
        );
    }
    assert!(
        mermaid(&brain).contains("<br>2.1.2 dash(400)")
            && dot(&brain).contains("\\n2.2 wait(0.2s)")
    );

    let mut crowd = mobmind::Crowd::new(&brain);
    let raider = crowd.spawn().unwrap();
    crowd.step(0.0).unwrap();
    crowd.step(2.0).unwrap();
    let current: Vec<_> = crowd.agent(raider).unwrap().current_steps().collect();
    let lit = layout
        .texts()
        .iter()
        .filter(|text| text.step().is_some_and(|step| current.contains(&step)));
    let lit: Vec<&str> = lit.map(|text| text.content()).collect();
    assert_eq!(
        lit,
        [
            "2. repeat 3:",
            "2.1 together:",
            "2.1.1 play(lunge)",
            "2.1.2 dash(400)"
        ]
    );
}
