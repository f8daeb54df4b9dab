//! A habit from another language, country or system is named as the cause, in the only message.

use mobmind::{Brain, Crowd};

use super::{load, only_fault};

#[track_caller]
fn assert_says(text: &str, expected: &str) {
    let message = only_fault(load(&[("main", text)]));
    assert!(message.contains(expected), "{text}\n{message}");
}

#[test]
fn a_foreign_number_is_put_right_wherever_a_number_can_stand() {
    for (number, cure) in [
        (
            "1,5",
            "decimal comma, and numbers take a point; did you mean `1.5`?",
        ),
        ("0,250", "did you mean `0.250`?"),
        ("1.200,5", "did you mean `1200.5`?"),
        ("1,000", "write `1.000` or `1000`"),
        ("1,000,000", "thousands set apart; did you mean `1000000`?"),
        ("1,000.5", "did you mean `1000.5`?"),
        (
            "1.5f",
            "has a suffix, and numbers take none; did you mean `1.5`?",
        ),
        ("2F", "did you mean `2`?"),
        ("3f32", "did you mean `3`?"),
        (
            "150px",
            "has a unit, and numbers take none; did you mean `150`?",
        ),
        (
            "50%",
            "is a percentage, and brains have only plain numbers; write `0.5` or `50`",
        ),
        ("0.7%", "write `0.007` or `0.7`"),
    ] {
        for place in [
            "[vars]\nhp = N\n[state.a]",
            "[vars]\nhp = 'N'\n[state.a]",
            "[params]\nhp = { value = N, max = 9 }\n[state.a]",
            "[timers]\nrest = 'N'\n[state.a]",
            "[state.a]\ngo = [{ to = 'a', after = N }]",
            "[state.a]\ngo = [{ after = N,to = 'a' }]",
            "[state.a]\ngo = [{ to = 'a', when = 'time > N' }]",
            "[state.a]\ngo = [{ to = 'a', when = '(time > N) and true' }]",
            "[state.a]\ngo = [{ to = 'a', when = 'time < N and true' }]",
            "[state.a]\ngo = [{ to = 'a', on = 'x', chance = 'N' }]",
            "[vars]\nhp = 1\n[state.a]\nenter = 'hp = max(hp, N)'",
            "[vars]\nhp = 1\n[state.a]\nenter = 'hp -= N'",
        ] {
            let text = place.replace('N', number);
            assert_says(&text, &format!("`{number}` "));
            assert_says(&text, cure);
        }
    }
    assert_says("[vars]\nhp = -1,5\n[state.a]", "did you mean `-1.5`?");
    assert_says("[vars]\nhp = 10 000\n[state.a]", "did you mean `10000`?");
    assert_says(
        "[timers]\nrest = '0,5s to 2s'\n[state.a]",
        "did you mean `0.5s`?",
    );
}

#[test]
fn what_only_looks_like_one_still_loads() {
    let text = "[vars]\n2f = 7\nspot = { type = 'point', value = [1,5] }\n[cues]\nsay = { 1 = 1,5 = 2 }\n\
                [state.a]\nenter = ['2f = min(1,5) + 50%2f', 'emit(say, 1,5)']";
    let mut crowd = Crowd::new(&Brain::from_toml(text).unwrap());
    let agent = crowd.spawn().unwrap();
    assert_eq!(crowd.get(agent, "2f"), Ok(2.into()));
}

#[test]
fn a_backslash_in_a_path_is_named_whatever_follows_it() {
    for path in [
        r"parts\town",
        r"parts\new",
        r"..\boss",
        r"parts\wolf",
        r"C:\Users\me",
        r"a\units",
    ] {
        for place in [
            "[state.a]\ninclude = \"P\"",
            "extends = \"P\"",
            "[cues]\nsay = { line = { type = 'text', value = \"P\" } }\n[state.a]",
        ] {
            assert_says(
                &place.replace('P', path),
                "in double quotes a backslash begins an escape",
            );
        }
    }
    let files = [
        ("main", "[state.a]\ninclude = 'parts\\town'"),
        ("parts/town", "[state.b]"),
    ];
    assert!(load(&files).is_ok());
}

#[test]
fn a_key_of_the_whole_file_is_sent_back_to_the_top_from_any_table() {
    for table in [
        "vars",
        "params",
        "timers",
        "events",
        "cues",
        "buffers",
        "events.hit",
        "state.a",
        "[state.a.go]",
    ] {
        for key in ["replicate = ['hp']", "extends = 'base.brain.toml'"] {
            let to = if table.contains("go") {
                "to = 'b'\n"
            } else {
                ""
            };
            assert_says(
                &format!("[state.b]\n[{table}]\n{to}{key}"),
                "it belongs at the top of the file",
            );
        }
    }
    assert_says(
        "[vars]\nhp = 1\nreplicate = 'hp'\n[state.a]",
        "`replicate` is inside `[vars]` here",
    );
    assert!(
        Brain::from_toml("[vars]\nreplicate = true\n[timers]\nextends = '1s'\n[state.a]").is_ok()
    );
}

#[test]
fn names_that_look_the_same_are_told_apart() {
    const COMPOSED: &str = "looks the same, but its accents or syllables are encoded differently";
    for (declared, typed, cause) in [
        ("fuité", "fuite\u{301}", COMPOSED),
        ("fuite\u{301}", "fuité", COMPOSED),
        ("é", "e\u{301}", COMPOSED),
        (
            "공격",
            "\u{1100}\u{1169}\u{11bc}\u{1100}\u{1167}\u{11a8}",
            COMPOSED,
        ),
        ("chase", "ch\u{430}se", "has U+0061 where this has U+0430"),
    ] {
        for place in [
            "[state.D]\ngo = [{ to = 'T', after = 1 }]",
            "[vars]\nD = 1\n[state.x]\ngo = [{ to = 'x', when = 'T > 1' }]",
            "[timers]\nD = 1\n[state.x]\nenter = 'start(T)'",
        ] {
            assert_says(&place.replace('D', declared).replace('T', typed), cause);
        }
        let brain = Brain::from_toml(&format!("[state.{declared}]")).unwrap();
        let error = brain.state(typed).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(
        only_fault(load(&[(
            "main",
            "[state.fuité]\ngo = [{ to = 'fuite', after = 1 }]"
        )]))
        .ends_with("`fuité`?")
    );
}
