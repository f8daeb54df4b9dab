//! Chores that cargo does not do by itself: `cargo xtask help` lists them.

mod api;
mod c;
mod csharp;
mod dist;
mod files;
mod godot;
mod platform;
mod shell;
mod trace;
mod unity;

use std::ffi::OsString;
use std::fmt;
use std::process::ExitCode;

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

/// A wrong call, which exits with 2 where any other error exits with 1.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

struct Chore {
    name: &'static str,
    arguments: &'static str,
    about: &'static str,
    run: fn(&[OsString]) -> Result<ExitCode>,
}

const CHORES: &[Chore] = &[
    Chore {
        name: "trace",
        arguments: "c|csharp|bevy BRAIN SCENARIO [--hz N]",
        about: "Play a scenario through a binding, as `mobmind trace` does",
        run: trace::run,
    },
    Chore {
        name: "dist",
        arguments: "[PRODUCT...] [PLATFORM...] [--debug] [--no-window] [--build-only|--pack-only]",
        about: "Build the downloads into dist/: godot, unity, c and program, for windows, macos, \
                linux and web, or if named, android and ios",
        run: dist::run,
    },
    Chore {
        name: "godot-addon",
        arguments: "[--debug]",
        about: "Build this machine's Godot addon into dist/, as a folder and as a zip",
        run: godot::package,
    },
    Chore {
        name: "c-package",
        arguments: "[--debug]",
        about: "Pack this machine's C libraries, their header and a sample into dist/",
        run: c::package,
    },
    Chore {
        name: "unity-package",
        arguments: "[--debug]",
        about: "Build this machine's Unity package into dist/",
        run: unity::package,
    },
    Chore {
        name: "csharp",
        arguments: "duel|test|bench",
        about: "Compile a C# program and run it under Mono",
        run: csharp::run,
    },
    Chore {
        name: "header",
        arguments: "",
        about: "Write the C header and the C# declarations from the Rust source",
        run: c::header,
    },
    Chore {
        name: "api",
        arguments: "c HEADER | rust METADATA DOCS FOLDER",
        about: "List a public API, for .ci/api",
        run: api::list,
    },
    Chore {
        name: "help",
        arguments: "",
        about: "List the chores",
        run: help,
    },
];

fn help(_: &[OsString]) -> Result<ExitCode> {
    println!("Usage: cargo xtask CHORE\n");
    for chore in CHORES {
        println!("  {} {}", chore.name, chore.arguments);
        println!("      {}", chore.about);
    }
    Ok(ExitCode::SUCCESS)
}

fn dispatch(arguments: &[OsString]) -> Result<ExitCode> {
    let Some((name, rest)) = arguments.split_first() else {
        return Err(Usage("name a chore".into()).into());
    };
    if arguments
        .iter()
        .any(|word| word == "--help" || word == "-h")
    {
        return help(rest);
    }
    match CHORES.iter().find(|chore| name == chore.name) {
        Some(chore) => (chore.run)(rest),
        None => Err(Usage(format!("there is no chore named `{}`", name.display())).into()),
    }
}

fn main() -> ExitCode {
    let arguments: Vec<OsString> = std::env::args_os().skip(1).collect();
    dispatch(&arguments).unwrap_or_else(|error| {
        eprintln!("error: {error}");
        if error.is::<Usage>() {
            eprintln!("`cargo xtask help` lists the chores and their arguments.");
            ExitCode::from(2)
        } else {
            ExitCode::FAILURE
        }
    })
}
