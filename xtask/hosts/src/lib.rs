//! The command line of `mobmind trace`, around any host.

pub mod cast;
pub mod hex;

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Stdout, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::Parser;
use mobmind::Brain;
use mobmind::scenario::{Console, Host, HostError, Rate, Scenario};

/// Play a scenario through a binding
#[derive(Parser)]
#[command(bin_name = "cargo xtask trace HOST", no_binary_name = true)]
struct Arguments {
    /// A .toml or .scxml brain
    brain: PathBuf,
    /// The scenario, or - for standard input
    scenario: PathBuf,
    /// Steps a second
    #[arg(long, value_name = "N", default_value_t, allow_negative_numbers = true)]
    hz: Rate,
}

/// Plays the scenario that the arguments name, and gives the exit status of `mobmind trace`.
pub fn trace(arguments: impl Iterator<Item = OsString>, host: &mut dyn Host) -> ExitCode {
    let arguments = Arguments::parse_from(arguments);
    let mut terminal = Terminal(BufWriter::new(io::stdout()));
    let played = play(&arguments, host, &mut terminal);
    let flushed = match terminal.0.flush() {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    };
    match played.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn play(
    arguments: &Arguments,
    host: &mut dyn Host,
    terminal: &mut Terminal,
) -> Result<(), HostError> {
    let Arguments {
        brain,
        scenario,
        hz,
    } = arguments;
    let unreadable = |path: &Path, error| format!("error: {}: {error}", path.display());
    let bytes = File::open(brain)
        .and_then(read_bounded)
        .map_err(|error| unreadable(brain, error))?;
    let brain = Brain::load_with(&brain.to_string_lossy(), bytes, |name| terminal.read(name))?;
    let bytes = match scenario.to_str() {
        Some("-") => read_bounded(io::stdin()),
        _ => File::open(scenario).and_then(read_bounded),
    };
    let bytes = bytes.map_err(|error| unreadable(scenario, error))?;
    let scenario = Scenario::load(&scenario.to_string_lossy(), bytes)?;
    match scenario.at_rate(*hz).play(&brain, host, terminal) {
        Err(error) if !error.is_closed_pipe() => Err(error.into()),
        _ => Ok(()),
    }
}

fn read_bounded(source: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source
        .take(Scenario::MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)?;
    if bytes.len() > Scenario::MAX_FILE_BYTES {
        return Err(io::ErrorKind::FileTooLarge.into());
    }
    Ok(bytes)
}

struct Terminal(BufWriter<Stdout>);

impl Console for Terminal {
    fn print(&mut self, line: &str) -> io::Result<()> {
        for letter in line.chars() {
            if letter.is_control() && !matches!(letter, '\n' | '\t') {
                write!(self.0, "{}", letter.escape_default())?;
            } else {
                write!(self.0, "{letter}")?;
            }
        }
        writeln!(self.0)
    }

    fn warn(&mut self, warning: &str) {
        eprintln!("{warning}");
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        // Opening a pipe could wait for ever.
        if !fs::metadata(name)?.is_file() {
            return Err(io::Error::other("not a plain file"));
        }
        read_bounded(File::open(name)?)
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match fs::symlink_metadata(name) {
            Ok(old) if old.permissions().readonly() => Err(io::ErrorKind::PermissionDenied.into()),
            Ok(old) if !old.is_file() => fs::write(name, bytes),
            _ => {
                let draft = format!("{name}.{}.draft", std::process::id());
                fs::write(&draft, bytes).and_then(|()| fs::rename(&draft, name))
            }
        }
    }
}
