//! `cargo xtask dist`: every download of a release, built on one machine.

mod compile;
mod notices;
mod options;
mod pack;
mod toolchain;

use std::ffi::OsString;
use std::process::ExitCode;

use crate::Result;
use crate::platform::{Platform, System};
use options::Options;

/// What is downloaded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Product {
    Godot,
    Unity,
    C,
    Program,
}

impl Product {
    const ALL: [Self; 4] = [Self::Godot, Self::Unity, Self::C, Self::Program];

    fn name(self) -> &'static str {
        match self {
            Self::Godot => "godot",
            Self::Unity => "unity",
            Self::C => "c",
            Self::Program => "program",
        }
    }

    fn is_made_for(self, platform: Platform) -> bool {
        match self {
            Self::Godot => true,
            Self::Unity => !matches!(platform.system, System::Web { .. }),
            Self::C | Self::Program => platform.is_desktop(),
        }
    }
}

pub fn run(arguments: &[OsString]) -> Result<ExitCode> {
    let options = Options::parse(arguments)?;
    if options.builds {
        toolchain::require(&options.platforms)?;
        for &product in &options.products {
            for platform in options.platforms_of(product) {
                compile::build(product, platform, &options)?;
            }
        }
    }
    if options.packs {
        pack::all(&options)?;
    }
    Ok(ExitCode::SUCCESS)
}
