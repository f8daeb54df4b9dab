//! Times each answer at every word of the boss, and of larger brains made of copies of it.

use std::hint::black_box;
use std::io;
use std::time::{Duration, Instant};

use mobmind_language::{Analysis, Position};

const BOSS: &str = include_str!("../../../brains/boss.brain.toml");
const FRAME: Duration = Duration::from_micros(16_667);

fn analyse(text: &str) -> Analysis {
    Analysis::new("boss.brain.toml", text, |_| {
        Err(io::ErrorKind::NotFound.into())
    })
}

/// One file with that many bosses side by side.
fn bosses(count: usize) -> String {
    let (head, states) = BOSS.split_at(BOSS.find("[state.spawn]").expect("the boss spawns"));
    let copies = (0..count).map(|copy| states.replace("[state.", &format!("[state.boss{copy}.")));
    head.replace("[state]", "[state]\nparallel = true") + &copies.collect::<String>()
}

fn main() {
    println!("Milliseconds from the text to the answer: median, and worst word");
    for (text, words) in [
        (BOSS.into(), usize::MAX),
        (bosses(10), 100),
        (bosses(100), 20),
    ] {
        let analysis = analyse(&text);
        let states: Vec<_> = analysis
            .brain()
            .expect("it loads")
            .states()
            .map(|state| state.path())
            .collect();
        let tokens = analysis.tokens();
        let places: Vec<_> = tokens
            .iter()
            .step_by(tokens.len().div_ceil(words))
            .map(|token| token.start())
            .collect();
        println!("\n{} states, {} lines", states.len(), text.lines().count());
        let time = |name: &str, ask: &dyn Fn(&Analysis, Position)| {
            let once = |place| {
                let start = Instant::now();
                ask(&analyse(black_box(&text)), place);
                start.elapsed()
            };
            // The best of three leaves out what other programs took.
            let mut times: Vec<_> = places
                .iter()
                .map(|&place| once(place).min(once(place)).min(once(place)))
                .collect();
            times.sort();
            let (median, worst) = (times[times.len() / 2], times[times.len() - 1]);
            println!(
                "  {name:<34}{:>8.2}{:>8.2}{:>7.0}% of a frame",
                median.as_secs_f64() * 1e3,
                worst.as_secs_f64() * 1e3,
                100.0 * worst.div_duration_f64(FRAME)
            );
        };
        time("keystroke: problems and colours", &|it, _| {
            drop(black_box((it.problems(), it.tokens())))
        });
        time("completion", &|it, place| {
            drop(black_box(it.completions(place)))
        });
        time("hover and definition", &|it, place| {
            drop(black_box((it.hover(place), it.definition(place))))
        });
        time("references and outline", &|it, place| {
            drop(black_box((it.references(place), it.outline())))
        });
        time("rename", &|it, place| {
            drop(black_box(it.rename(place, "other")))
        });
        time("delete a state", &|it, place| {
            drop(black_box(
                it.delete_state(states[place.line % states.len()]),
            ))
        });
    }
}
