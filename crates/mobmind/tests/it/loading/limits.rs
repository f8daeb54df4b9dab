//! Input at a limit loads, and input past it is refused with a short message.

use mobmind::{Brain, Diagnostics};

use super::only_fault;
use crate::vocabulary::subject::Subject;

#[track_caller]
fn assert_refused(result: Result<Brain, Diagnostics>, limit: &str) {
    let shown = result.unwrap_err().to_string();
    assert!(shown.contains(limit) && shown.len() < 1000, "{shown}");
}

fn condition(text: &str) -> String {
    format!("[state.a]\ngo = [{{ to = 'b', when = '{text}' }}]\n[state.b]")
}

#[test]
fn ten_thousand_states_load_and_run() {
    let text: String = (0..10_000)
        .map(|n| {
            format!(
                "[state.g{n}.s]\ngo = [{{ to = 'g{}.s' }}]\n",
                (n + 1) % 10_000
            )
        })
        .collect();
    assert_eq!(Subject::new(&text).step(3).leaves(), ["g3.s"]);
}

#[test]
fn too_many_states_are_refused() {
    let text: String = (0..50_001).map(|n| format!("[state.s{n}]\n")).collect();
    assert_eq!(
        only_fault(Brain::from_toml(&text)),
        "too many states: the limit is 50000"
    );
}

#[test]
fn reading_stops_at_the_first_state_too_many() {
    for form in [
        "[state.sN]",
        "state.sN.lock = 1",
        "state.sN = {}",
        "[[state.sN.go]]",
    ] {
        let states: String = (0..50_002)
            .map(|n| form.replace('N', &n.to_string()) + "\n")
            .collect();
        let message = only_fault(Brain::from_toml(&(states + "unread = oops")));
        assert_eq!(message, "too many states: the limit is 50000", "{form}");
    }
}

#[test]
fn other_tables_do_not_count_as_states() {
    let states: String = (1..50_000).map(|n| format!("[state.s{n}]\n")).collect();
    let others = "[state.a]\ngo = [{ to = 'a' }]\n[[state.a.any]]\npick = [{ to = 'a' }]\n[events]\nhit = { n = 0 }";
    let brain = Brain::from_toml(&(states + others)).unwrap();
    assert_eq!(brain.states().len(), 50_000);
}

#[test]
fn a_huge_file_is_refused_unread() {
    assert_refused(
        Brain::load("a.toml", vec![b'['; Brain::MAX_FILE_BYTES + 1]),
        "8 MiB",
    );
}

#[test]
fn nesting_is_bounded() {
    let nested = |depth| {
        format!(
            "[state{}]\ngo = [{{ pick = [{{ to = 'a' }}], on = ['e'] }}]",
            ".a".repeat(depth)
        )
    };
    assert_eq!(Subject::new(&nested(100)).trace().len(), 100);
    for text in [
        nested(101),
        nested(50_000),
        format!("state = {}{}", "{ a = ".repeat(50_000), "}".repeat(50_000)),
        format!("state = {}", "[".repeat(50_000)),
        format!(
            "state = {}1{}",
            format!("{{ {}a = ", "a.".repeat(90)).repeat(90),
            "}".repeat(90)
        ),
    ] {
        assert_refused(Brain::from_toml(&text), "the limit is 100 levels");
    }
    assert_refused(
        Brain::builder("deep")
            .state(&["a"; 50_000].join("."), |s| s)
            .build(),
        "the limit is 100 levels",
    );
}

#[test]
fn the_depth_of_expressions_is_bounded() {
    let shapes: [fn(usize) -> String; 5] = [
        |depth| format!("{}true{}", "(".repeat(depth), ")".repeat(depth)),
        |depth| format!("{}true", "not ".repeat(depth)),
        |depth| format!("{}true", "false or ".repeat(depth)),
        |depth| format!("{}1 > 0", "-".repeat(depth - 2)),
        |depth| {
            format!(
                "{}1{} > 0",
                "max(0, ".repeat(depth - 1),
                ")".repeat(depth - 1)
            )
        },
    ];
    for shape in shapes {
        assert_eq!(
            Subject::new(&condition(&shape(200))).step(1).leaves(),
            ["b"]
        );
        assert_refused(
            Brain::from_toml(&condition(&shape(204))),
            "the limit is 200 levels",
        );
        assert_refused(
            Brain::from_toml(&condition(&shape(50_000))),
            "the limit is 200 levels",
        );
    }
}

#[test]
fn thousands_of_faults_are_all_listed() {
    let text: String = (0..3000)
        .map(|n| format!("[state.state_{n}]\ngo = [{{ to = 'stale_{n}' }}]\n"))
        .collect();
    let diagnostics = Brain::from_toml(&text).unwrap_err();
    assert!(
        diagnostics
            .iter()
            .map(|fault| fault.line())
            .eq((1..=3000).map(|n| 2 * n))
    );
}

#[test]
fn includes_that_multiply_are_refused() {
    let fan_out = |name: &str| -> String {
        (0..10)
            .map(|n| format!("[state.s{n}]\ninclude = '{name}x'\n"))
            .collect()
    };
    let bomb = |name: &str| {
        Ok(if name.len() < 12 {
            fan_out(name)
        } else {
            "[state.a]".into()
        }
        .into())
    };
    assert_refused(
        Brain::load_with("x", fan_out("x"), bomb),
        "too many includes",
    );

    let endless = |name: &str| Ok(format!("extends = '{name}x'").into());
    assert_refused(
        Brain::load_with("x", "extends = 'xx'", endless),
        "the limit is 16 files",
    );

    let heavy = |_: &str| Ok(format!("#{}\n[state.a]", " ".repeat(1 << 20)).into());
    assert_refused(Brain::load_with("x", fan_out("x"), heavy), "8 MiB");
}

#[test]
fn a_huge_name_among_overrides_is_one_fault_whatever_it_holds() {
    let entries: String = (0..40_000).map(|n| format!("k{n} = 1\n")).collect();
    for length in [1000, 2 << 20] {
        let text = format!(
            "extends = 'base'\n[params.{}]\n{entries}",
            "n".repeat(length)
        );
        let base = |_: &str| Ok("params.reach = 1\n[state.a]".into());
        assert_refused(Brain::load_with("x", text, base), "so long a name");
    }
}

#[test]
fn former_names_that_multiply_are_refused() {
    let text: String = (1..40)
        .map(|depth| format!("[state{}]\nwas = ['b', 'c']\n", ".a".repeat(depth)))
        .collect();
    assert_refused(Brain::from_toml(&text), "32 MiB");
}

#[test]
fn names_and_payloads_are_bounded() {
    assert_refused(
        Brain::from_toml(&format!("[state.{}]", "a".repeat(201))),
        "200 characters",
    );
    let fields: String = (0..9).map(|n| format!("f{n} = 0\n")).collect();
    assert_refused(
        Brain::from_toml(&format!("[events.e]\n{fields}[state.a]")),
        "the limit is 8",
    );
}
