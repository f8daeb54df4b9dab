//! The systems and processors that packages hold a library for.

use std::env::consts::{ARCH, OS};
use std::path::PathBuf;

use crate::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    Windows,
    Macos,
    Linux,
    Web { threads: bool },
    Android,
    Ios,
}

#[derive(Clone, Copy)]
pub struct Platform {
    /// Its folder in a package. The `.gdextension` file has the same names.
    pub name: &'static str,
    pub system: System,
    /// Rust's targets. Several make a universal file.
    pub targets: &'static [&'static str],
}

/// A folder of one platform's binaries.
pub struct Built {
    pub platform: Platform,
    pub folder: PathBuf,
}

const fn platform(name: &'static str, system: System, targets: &'static [&str]) -> Platform {
    Platform {
        name,
        system,
        targets,
    }
}

const EMSCRIPTEN: &[&str] = &["wasm32-unknown-emscripten"];

#[rustfmt::skip]
pub const RELEASED: [Platform; 9] = [
    platform("windows-x86_64", System::Windows, &["x86_64-pc-windows-gnu"]),
    platform("macos", System::Macos, &["aarch64-apple-darwin", "x86_64-apple-darwin"]),
    platform("linux-x86_64", System::Linux, &["x86_64-unknown-linux-gnu"]),
    platform("linux-aarch64", System::Linux, &["aarch64-unknown-linux-gnu"]),
    platform("web-nothreads", System::Web { threads: false }, EMSCRIPTEN),
    platform("web-threads", System::Web { threads: true }, EMSCRIPTEN),
    platform("android-aarch64", System::Android, &["aarch64-linux-android"]),
    platform("android-x86_64", System::Android, &["x86_64-linux-android"]),
    platform("ios", System::Ios, &["aarch64-apple-ios"]),
];

impl Platform {
    /// The platform that this program runs on.
    pub fn host() -> Result<Self> {
        let own_build = platform("windows-aarch64", System::Windows, &[]);
        let mut known = RELEASED.into_iter().chain([own_build]);
        known
            .find(|platform| platform.name == OS || platform.name == format!("{OS}-{ARCH}"))
            .ok_or_else(|| format!("there are no packages for {OS} on {ARCH}").into())
    }

    /// Whether `word` is its name, or the part before the dash.
    pub fn answers_to(self, word: &str) -> bool {
        self.name == word || self.name.split('-').next() == Some(word)
    }

    pub fn is_desktop(self) -> bool {
        matches!(self.system, System::Windows | System::Macos | System::Linux)
    }

    pub fn is_phone(self) -> bool {
        matches!(self.system, System::Android | System::Ios)
    }

    pub fn is_arm(self) -> bool {
        self.name.ends_with("aarch64")
    }

    pub fn shared_library(self, name: &str) -> String {
        match self.system {
            System::Windows => format!("{name}.dll"),
            System::Macos | System::Ios => format!("lib{name}.dylib"),
            System::Linux | System::Android => format!("lib{name}.so"),
            System::Web { .. } => format!("{name}.wasm"),
        }
    }

    pub fn program(self) -> &'static str {
        match self.system {
            System::Windows => "mobmind.exe",
            _ => "mobmind",
        }
    }
}
