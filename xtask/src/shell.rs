//! Running cargo and other programs.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

use crate::Result;

/// The top folder of the repository.
pub fn root() -> &'static Path {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask)
}

/// Cargo's output folder: the one that this program was built into.
pub fn target_dir() -> PathBuf {
    std::env::current_exe()
        .ok()
        .and_then(|program| Some(program.parent()?.parent()?.to_owned()))
        .unwrap_or_else(|| root().join("target"))
}

/// The cargo that started this program, set to run in the top folder.
pub fn cargo() -> Command {
    let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    cargo.current_dir(root());
    cargo
}

fn cannot_run(command: &Command, error: io::Error) -> String {
    let program = command.get_program().display();
    match error.kind() {
        ErrorKind::NotFound => format!("`{program}` is not installed, or not on the PATH"),
        _ => format!("cannot run `{program}`: {error}"),
    }
}

/// Runs a program to its end, whatever its exit status.
pub fn status(command: &mut Command) -> Result<ExitStatus> {
    Ok(command.status().map_err(|it| cannot_run(command, it))?)
}

/// Runs a program that must succeed. All that it prints goes to standard error.
pub fn run(command: &mut Command) -> Result {
    let status = status(command.stdout(std::io::stderr()))?;
    if status.success() {
        Ok(())
    } else {
        Err(format!("`{}` failed ({status})", command.get_program().display()).into())
    }
}

/// Runs a program that must succeed, and returns its standard output.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().map_err(|it| cannot_run(command, it))?;
    if !output.status.success() {
        let program = command.get_program().display();
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("`{program}` failed: {}", complaint.trim()).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Passes on how a program ended. Death by a signal is a failure.
pub fn exit_code(status: ExitStatus) -> ExitCode {
    let code = status.code().and_then(|code| u8::try_from(code).ok());
    code.map_or(ExitCode::FAILURE, ExitCode::from)
}
