mod case;
mod plan;

use std::path::{Path, PathBuf};

use mobmind::scenario::{CrowdHost, Rate};
use mobmind::{Brain, StateInfo};

use crate::brains;
use crate::failure::{Failure, Outcome};
use crate::output::{BOLD, DIM, ERROR, GOOD, counted, printable, warn};
use plan::Plan;

const HELP: &str = "\
The scenarios of wolf.brain.toml are wolf.scenario, and others beside it such as
wolf.flees.scenario. One fails on a failed `expect`, on a fault, or if a .trace file of the same
name differs from what it prints.

Examples:
  mobmind test                       Everything below this folder
  mobmind test wolf.brain.toml       One brain's scenarios
  mobmind test wolf.flees.scenario   One scenario";

/// The most states, and likewise transitions and steps, that are listed as not covered.
const MAX_LISTED: usize = 100;

/// Run the scenarios beside each brain, and list what none of them covers
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// Folders, brains or scenarios [default: this folder]
    #[arg(value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    hz: Rate,
}

/// Prints a line of the report. A closed pipe must not end the run, whose exit status still counts.
macro_rules! say {
    ($($format:tt)+) => { drop(outln!($($format)+)) };
}

#[derive(Default)]
struct Score {
    passed: usize,
    failed: usize,
}

pub fn run(args: Args) -> Outcome {
    let plan = Plan::of(&args.paths)?;
    let mut score = Score::default();
    for (brain, scenarios) in &plan.suites {
        say!("{BOLD}{}{BOLD:#}", shown(brain));
        run_suite(brain, scenarios, args.hz, &mut score);
    }
    for scenario in &plan.strays {
        say!("{ERROR}FAILED{ERROR:#} {}", shown(scenario));
        Failure::file(
            scenario,
            "no brain beside it has a name that begins this scenario's",
        )
        .print();
        score.failed += 1;
    }

    let Score { passed, failed } = score;
    let style = if failed > 0 { ERROR } else { GOOD };
    let printed = outln!("\n{style}{passed} passed, {failed} failed{style:#}");
    if passed + failed == 0 {
        warn("no scenario was run; one for wolf.brain.toml is called wolf.scenario");
    }
    if failed > 0 {
        Err(Failure::Reported)
    } else {
        printed
    }
}

fn run_suite(path: &Path, scenarios: &[PathBuf], rate: Rate, score: &mut Score) {
    let brain = match brains::load(path) {
        Ok(brain) => brain,
        Err(failure) => {
            failure.print();
            say!("  {ERROR}FAILED{ERROR:#} the brain does not load");
            score.failed += scenarios.len().max(1);
            return;
        }
    };
    if scenarios.is_empty() {
        return say!("  {DIM}no scenarios, so nothing is covered{DIM:#}");
    }
    let mut host = CrowdHost::default();
    for scenario in scenarios {
        match case::run(scenario, &brain, rate, &mut host) {
            Ok(()) => {
                say!("  {GOOD}ok{GOOD:#}     {}", shown(scenario));
                score.passed += 1;
            }
            Err(failure) => {
                failure.print();
                say!("  {ERROR}FAILED{ERROR:#} {}", shown(scenario));
                score.failed += 1;
            }
        }
    }
    report_coverage(&brain, &host);
}

fn report_coverage(brain: &Brain, host: &CrowdHost) {
    let states = brain.states().filter(|state| !host.has_entered(state.id()));
    let states: Vec<String> = states.map(|state| state.path().to_owned()).collect();
    let transitions = brain
        .transitions()
        .filter(|transition| !host.has_taken(transition.id()));
    let transitions: Vec<String> = transitions
        .map(|transition| format!("{transition} ({})", transition.label()))
        .collect();

    let (mut steps, mut waiting) = (
        Vec::new(),
        Vec::from_iter(brain.states().flat_map(StateInfo::steps)),
    );
    while let Some(step) = waiting.pop() {
        match step.inner().next() {
            Some(_) => waiting.extend(step.inner()),
            None => steps.push(step),
        }
    }
    steps.sort_by_key(|step| step.id().index());
    let unrun = steps.iter().filter(|step| !host.has_begun(step.id()));
    let unrun: Vec<String> = unrun
        .map(|step| format!("{}: {}", step.owner().path(), step.text()))
        .collect();
    let share =
        |missed: usize, all: usize, noun| format!("{} of {}", all - missed, counted(all, noun));
    let mut shares = vec![
        share(states.len(), brain.states().len(), "state"),
        share(transitions.len(), brain.transitions().len(), "transition"),
    ];
    shares.extend((!steps.is_empty()).then(|| share(unrun.len(), steps.len(), "step")));
    let last = shares.pop().unwrap_or_default();
    say!("  covered {} and {last}", shares.join(", "));
    for (heading, missed) in [
        ("never entered", states),
        ("never taken", transitions),
        ("never run", unrun),
    ] {
        for item in missed.iter().take(MAX_LISTED) {
            say!("    {DIM}{heading}:{DIM:#} {}", printable(item));
        }
        if missed.len() > MAX_LISTED {
            say!(
                "    {DIM}{heading}:{DIM:#} {} more",
                missed.len() - MAX_LISTED
            );
        }
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy()).into_owned()
}
