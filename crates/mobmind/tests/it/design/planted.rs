//! Random brains: planted faults are found, and whatever is reported is borne out by running.

use std::collections::HashSet;

use mobmind::{AgentId, Brain, Crowd, Diagnostic, Error, Value, What};

use super::random::{RandomBrain, VARS};
use crate::probe::brain;

const STEP: f64 = 1.0 / 60.0;

/// A new agent in `state`, with the values of the warning's example.
fn staged(brain: &Brain, state: &str, warning: &Diagnostic) -> (Crowd, AgentId) {
    let mut crowd = Crowd::new(brain);
    let agent = crowd.spawn().unwrap();
    crowd.goto(agent, state).unwrap();
    let example = warning
        .message()
        .split("; ")
        .next()
        .unwrap()
        .split_once("for example with ")
        .unwrap()
        .1;
    for (name, value) in example
        .split(", ")
        .map(|pair| pair.split_once(" = ").unwrap())
    {
        let value = value
            .parse()
            .map_or_else(|_| Value::Number(value.parse().unwrap()), Value::Flag);
        crowd.set(agent, name, value).unwrap();
    }
    crowd.clear_log();
    (crowd, agent)
}

/// A sound ring of states, in which `s{at}` also has `extra` and the state after it has `back`.
fn ring(random: &mut RandomBrain, size: usize, at: usize, extra: &str, back: &str) -> String {
    let mut text = format!("{VARS}[state]\nallow = ['unused']\n");
    let groups: Vec<&str> = (0..size)
        .map(|n| {
            if n == 0 {
                ""
            } else {
                random.one_of(&["", "", "p.", "p.q."])
            }
        })
        .collect();
    // A group's first member is its default, so each is entered by name.
    for (n, group) in groups.iter().enumerate() {
        let own = if n == at {
            extra
        } else if n == (at + 1) % size {
            back
        } else {
            ""
        };
        let wait = random.one_of(&[
            "on = 'next'",
            "after = '1s'",
            "after = '2s', when = 'y > 3 or g'",
        ]);
        text += &format!(
            "[state.{group}s{n}]\ngo = [{own} {{ to = 's{}', {wait} }}]\n",
            (n + 1) % size
        );
    }
    text.replace(
        "allow = ['unused']",
        "allow = ['unused']\nhost_entered = true",
    )
}

/// `x < limit` or `x > limit`, in one of many disguises.
fn disguised(random: &mut RandomBrain, is_below: bool, limit: i32) -> String {
    let (sign, mirrored, opposite) = if is_below {
        ("<", ">", ">=")
    } else {
        (">", "<", "<=")
    };
    random.one_of(&[
        format!("x {sign} {limit}"),
        format!("{limit} {mirrored} x"),
        format!("not (x {opposite} {limit})"),
        format!("-x {mirrored} {}", -limit),
        format!("x * 4 {sign} {}", limit * 4),
        format!("x / 2 + 1 {sign} {}", f64::from(limit) / 2.0 + 1.0),
        format!("(x {sign} {limit} and f or x {sign} {limit} and not f)"),
    ])
}

#[test]
fn planted_faults_are_found_and_their_examples_work() {
    for seed in 0..200 {
        let mut random = RandomBrain::new(seed);
        let size = random.0.usize(3..12);
        let at = random.0.usize(1..size - 1);
        let (here, next) = (format!("s{at}"), format!("s{}", at + 1));
        let low = random.0.i32(1..50);
        let high = low + random.0.i32(1..20);
        let [below_low, below_high, above_low, above_high] =
            [(true, low), (true, high), (false, low), (false, high)]
                .map(|(is_below, limit)| disguised(&mut random, is_below, limit));
        let go = |target: &str, when: &str, more: &str| {
            format!("{{ to = '{target}', when = '{when}'{more} }},")
        };
        let instant = ", instant = true";

        let (code, extra, back) = match seed % 5 {
            0 => ("", go(&next, &above_high, ""), go(&here, &below_low, "")),
            1 => (
                "never-true",
                go(&next, &format!("{below_low} and {above_high}"), ""),
                String::new(),
            ),
            2 => (
                "shadowed",
                go(&next, &below_high, "") + &go("s0", &below_low, ""),
                String::new(),
            ),
            3 => (
                "flicker",
                go(&next, &above_low, ""),
                go(&here, &below_high, ""),
            ),
            _ => (
                "instant-loop",
                go(&next, &above_low, instant),
                go(&here, &below_high, instant),
            ),
        };
        let text = ring(&mut random, size, at, &extra, &back);
        let brain = brain(&text);
        let warnings: Vec<Diagnostic> = brain.design_warnings().into_iter().collect();
        let found: String = warnings
            .iter()
            .map(|warning| warning.code().unwrap())
            .collect();
        assert_eq!(found, code, "seed {seed}\n{text}");

        if matches!(code, "" | "never-true") {
            continue;
        }
        let (mut crowd, agent) = staged(&brain, &here, &warnings[0]);
        if code == "instant-loop" {
            assert!(
                matches!(crowd.step(STEP), Err(Error::CutOff { .. })),
                "{}",
                warnings[0]
            );
            continue;
        }
        for step in 0..if code == "flicker" { 20 } else { 1 } {
            crowd.step(STEP).unwrap();
            assert!(
                crowd.agent(agent).unwrap().is_in([&next, &here][step % 2]),
                "{}",
                warnings[0]
            );
        }
    }
}

#[test]
fn the_solver_agrees_with_the_engine_on_random_conditions() {
    let (mut impossible, mut examples) = (0, 0);
    for seed in 0..700 {
        let mut random = RandomBrain::new(seed);
        let when = random.condition(2, 2);
        let text = format!(
            "{VARS}[state]\nhost_entered = true\nallow = ['unused']
            [state.start]\n[state.a]\ngo = [{{ to = 'b', when = '{when}' }}]\n[state.b]\ngo = [{{ to = 'a' }}]"
        );
        let brain = brain(&text);
        for warning in brain.design_warnings() {
            if warning.message().contains("for example") {
                let (mut crowd, agent) = staged(&brain, "a", &warning);
                crowd.step(STEP).unwrap();
                assert!(crowd.agent(agent).unwrap().is_in("b"), "{warning}");
                examples += 1;
            } else if warning.message().contains("never taken") {
                let mut crowd = Crowd::new(&brain);
                for _ in 0..300 {
                    let agent = crowd.spawn().unwrap();
                    crowd.goto(agent, "a").unwrap();
                    random.stir(&mut crowd, agent);
                }
                crowd.step(STEP).unwrap();
                assert_eq!(crowd.agents_in("b").unwrap().count(), 0, "{warning}");
                impossible += 1;
            }
        }
    }
    assert!(
        impossible > 30 && examples > 300,
        "{impossible} and {examples}"
    );
}

#[test]
fn what_is_said_never_to_happen_never_does() {
    let mut claims = 0;
    for seed in crate::random::cases(400) {
        let mut random = RandomBrain::new(seed);
        let text = random.tangled(seed % 2 == 1);
        let brain = brain(&text);
        let mut crowd = Crowd::new(&brain);
        let agents: Vec<AgentId> = (0..12).filter_map(|_| crowd.spawn().ok()).collect();
        for _ in 0..30 {
            for &agent in &agents {
                random.stir(&mut crowd, agent);
                if random.0.bool() {
                    let _cut_off = crowd.send(agent, "e");
                }
            }
            // Chains that are cut off are slow, and show nothing new.
            if crowd.step(STEP).is_err() {
                break;
            }
        }

        // The lines of the states that were entered, and of the transitions that were taken.
        let lines: Vec<&str> = text.lines().collect();
        let header = |path: &str| {
            let header = if path.is_empty() {
                "[state]".to_owned()
            } else {
                format!("[state.{path}]")
            };
            lines.iter().position(|line| *line == header).unwrap()
        };
        let mut happened = HashSet::new();
        for entry in crowd.log() {
            happened.extend(match entry.what {
                What::Enter(state) => Some(header(brain.path(state))),
                What::Transition(taken) => {
                    let owner = brain.transition_info(taken).unwrap().owner();
                    let position = owner
                        .transitions()
                        .position(|own| own.id() == taken)
                        .unwrap();
                    (header(owner.path())..)
                        .filter(|&line| lines[line].starts_with('{'))
                        .nth(position)
                }
                _ => None,
            });
        }
        for warning in brain.design_warnings() {
            if warning.code() == Some("unreachable") || warning.message().contains("is never taken")
            {
                assert!(
                    !happened.contains(&(warning.line() - 1)),
                    "seed {seed}: {warning}\n{text}"
                );
                claims += 1;
            }
        }
    }
    assert!(claims > 400, "{claims}");
}
