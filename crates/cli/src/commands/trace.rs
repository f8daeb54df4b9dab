use std::collections::BTreeSet;
use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::path::{Path, PathBuf};

use mobmind::scenario::{Console, CrowdHost, Rate, Scenario};

use crate::failure::{Failure, Outcome};
use crate::inputs::Inputs;
use crate::output::printable;
use crate::progress::Progress;
use crate::{brains, files};

const HELP: &str = "\
Scenario lines (# starts a comment):
  set VARIABLE VALUE      send EVENT [VALUE...]   goto STATE     step [COUNT]
  show                    expect [not] STATE      expect VARIABLE < VALUE
  why STATE               why send EVENT [VALUE...]
  param PARAM VALUE       reenter STATE           seed NUMBER    pause, unpause
  save FILE               restore FILE            reload FILE

Examples:
  mobmind trace wolf.brain.toml wolf.scenario
  mobmind trace wolf.brain.toml wolf.scenario --hz 144
  mobmind trace wolf.brain.toml wolf.scenario > wolf.trace   For `mobmind test` to compare
  printf 'step 60\\nwhy bite' | mobmind trace wolf.brain.toml -";

/// The most that a scenario, or a file that it names, may hold.
pub const FILE_LIMIT: u64 = Scenario::MAX_FILE_BYTES as u64;

/// Play a scenario on one agent, and print every exit, entry and cue
#[derive(clap::Args)]
#[command(after_help = HELP)]
pub struct Args {
    /// A .toml or .scxml brain
    brain: PathBuf,
    /// The scenario, or - for standard input
    scenario: PathBuf,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    hz: Rate,
}

pub fn run(args: Args) -> Outcome {
    let mut inputs = Inputs::default();
    let brain = brains::load_noting(&args.brain, &mut inputs)?;
    let bytes = match args.scenario.to_str() {
        Some("-") => {
            inputs.add_stdin("its scenario");
            files::read_stream(io::stdin(), FILE_LIMIT)
        }
        _ => {
            inputs.add(&args.scenario, "its scenario");
            files::read(&args.scenario, FILE_LIMIT)
        }
    };
    let bytes = bytes.map_err(|error| Failure::file(&args.scenario, error))?;

    let mut terminal = Terminal {
        out: BufWriter::new(io::stdout()),
        progress: None,
        inputs,
        reloaded: BTreeSet::new(),
    };
    let played = Scenario::load(&args.scenario.to_string_lossy(), bytes).and_then(|scenario| {
        terminal
            .reloaded
            .extend(scenario.brain_files().map(PathBuf::from));
        scenario
            .at_rate(args.hz)
            .play(&brain, &mut CrowdHost::default(), &mut terminal)
    });
    terminal.progress = None;
    let flushed = terminal.out.flush();
    match played {
        Ok(()) => Ok(flushed?),
        Err(error) if error.is_closed_pipe() => Err(Failure::ClosedPipe),
        Err(error) => {
            brains::print_diagnostics(error.diagnostics());
            Err(Failure::Reported)
        }
    }
}

struct Terminal {
    out: BufWriter<Stdout>,
    progress: Option<Progress>,
    /// A save that was restored is not among them, since the next one may replace it.
    inputs: Inputs,
    /// The brains that the scenario names. They are noted as inputs before the first save.
    reloaded: BTreeSet<PathBuf>,
}

impl Console for Terminal {
    fn print(&mut self, line: &str) -> io::Result<()> {
        // On a terminal the trace itself shows progress, and would tear the bar.
        if self.progress.is_some() && self.out.get_ref().is_terminal() {
            self.progress = None;
        }
        writeln!(self.out, "{}", printable(line))
    }

    fn warn(&mut self, warning: &str) {
        // If this fails, so does the next flush.
        let _ = self.out.flush();
        brains::print_warning(warning);
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        files::read_plain(Path::new(name), FILE_LIMIT)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let reloaded = std::mem::take(&mut self.reloaded);
        for path in reloaded.iter().filter(|path| path.is_file()) {
            self.inputs.add(path, "a brain that it loads");
            // Its own line reports what is wrong with it.
            let _ = brains::read_noting(path, &mut self.inputs);
        }
        files::write(Path::new(name), bytes, &self.inputs)
    }

    fn progress(&mut self, done: u64, total: u64) {
        let _ = self.out.flush();
        self.progress
            .get_or_insert_with(|| Progress::new("stepping", total))
            .set(done);
        if done == total {
            self.progress = None;
        }
    }
}
