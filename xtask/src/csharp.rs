//! Compiling and running the C# programs under Mono.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, ExitCode};

use crate::c::{self, Profile};
use crate::{Result, Usage, files, shell};

const DUEL: [&str; 2] = [
    "package/Samples~/Duel/Fighter.cs",
    "package/Samples~/Duel/FighterSettings.cs",
];

/// Compiles files and folders of `bindings/unity`, with warnings as errors.
fn compile(
    name: &str,
    sources: &[&str],
    options: &[OsString],
    more_inputs: &[PathBuf],
) -> Result<PathBuf> {
    let mut paths = Vec::new();
    for source in sources {
        let path = shell::root().join("bindings/unity").join(source);
        if path.is_dir() {
            paths.extend(files::list(&path)?.iter().map(|file| path.join(file)));
        } else {
            paths.push(path);
        }
    }
    paths.retain(|path| path.extension().is_some_and(|it| it == "cs"));
    let assembly = shell::target_dir().join("csharp").join(name);
    files::make(&assembly, &[&paths, more_inputs].concat(), |output| {
        let mut mcs = Command::new(if cfg!(windows) { "mcs.bat" } else { "mcs" });
        mcs.args(["-warnaserror+", "-warn:4", "-optimize+", "-codepage:utf8"]);
        mcs.arg(format!("-out:{}", output.display()));
        shell::run(mcs.args(options).args(&paths))
    })?;
    Ok(assembly)
}

/// The command that runs a program made of `sources` and the engine-free layer.
pub fn program(name: &str, sources: &[&str], profile: Profile) -> Result<Command> {
    let native = c::build_library(profile)?;
    let options = ["-target:library".into(), "-unsafe".into()];
    let core = compile("Mobmind.dll", &["package/Runtime/Core"], &options, &[])?;
    let options = [
        format!("-r:{}", core.display()).into(),
        "-r:System.Numerics".into(),
    ];
    let mut mono = Command::new("mono");
    mono.arg(compile(&format!("{name}.exe"), sources, &options, &[core])?);
    c::link_at_run_time(&mut mono, &native)?;
    Ok(mono)
}

/// `cargo xtask csharp`
pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let (which, rest) = arguments.split_first().unzip();
    let mut mono = match which.and_then(|which| which.to_str()) {
        Some("duel") => program("Duel", &[&["console"][..], &DUEL].concat(), Profile::Debug)?,
        Some("bench") => program("Bench", &["bench"], Profile::Release)?,
        Some("test") => {
            let sources = [
                "tests",
                "package/Runtime/Unity",
                "package/Editor",
                "package/Samples~",
            ];
            let tests = program("Tests", &sources, Profile::Debug)?;
            let mut alone = Command::new(tests.get_program());
            alone
                .args(tests.get_args())
                .arg(shell::root().join("brains"));
            // Cargo gives its programs a search path that has the library.
            shell::run(alone.arg("WithoutLibrary").env_remove(c::search_path()))?;
            tests
        }
        _ => return Err(Usage("expected `duel`, `test` or `bench`".into()).into()),
    };
    mono.arg(shell::root().join("brains"));
    Ok(shell::exit_code(shell::status(
        mono.args(rest.unwrap_or_default()),
    )?))
}
