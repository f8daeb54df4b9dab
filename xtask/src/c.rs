//! Building the C library, and C programs that use it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

use crate::platform::{Platform, System};
use crate::{Result, Usage, files, shell};

pub const LIBRARY: &str = "mobmind_c";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Profile {
    Debug,
    Release,
}

impl Profile {
    /// What is packaged is optimised, unless the only argument is `--debug`.
    pub fn for_package(arguments: &[OsString]) -> Result<Self> {
        match arguments {
            [] => Ok(Self::Release),
            [flag] if flag == "--debug" => Ok(Self::Debug),
            _ => Err(Usage("the only option is `--debug`".into()).into()),
        }
    }

    /// What cargo's `--profile` calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Debug => "dev",
            Self::Release => "release",
        }
    }

    /// The folder that cargo builds it into.
    pub fn folder(self) -> &'static str {
        match self {
            Self::Debug => "debug",
            Self::Release => "release",
        }
    }
}

/// Builds the shared and the static library, and returns their folder.
pub fn build_library(profile: Profile) -> Result<PathBuf> {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--quiet", "--package", "mobmind-c", "--target-dir"]);
    cargo.arg(shell::target_dir());
    shell::run(cargo.args(["--profile", profile.name()]))?;
    Ok(shell::target_dir().join(profile.folder()))
}

/// The variable that lists where programs look for shared libraries.
pub fn search_path() -> &'static str {
    match OS {
        "windows" => "PATH",
        "macos" => "DYLD_LIBRARY_PATH",
        _ => "LD_LIBRARY_PATH",
    }
}

/// Lets a program find the shared library in `folder`.
pub fn link_at_run_time(program: &mut Command, folder: &Path) -> Result {
    let variable = search_path();
    let mut folders = vec![folder.to_owned()];
    folders.extend(
        std::env::var_os(variable)
            .iter()
            .flat_map(std::env::split_paths),
    );
    program.env(variable, std::env::join_paths(folders)?);
    Ok(())
}

/// Compiles one file of `bindings/c` against the shared library, with `CC` or else `cc`.
pub fn compile(source: &str, library_folder: &Path) -> Result<PathBuf> {
    let binding = shell::root().join("bindings/c");
    let source = binding.join(source);
    let stem = source.file_stem().unwrap_or_default().display();
    let program = shell::target_dir().join(format!("c/{stem}{EXE_SUFFIX}"));
    let inputs = [source.clone(), binding.join("include/mobmind.h")];
    files::make(&program, &inputs, |output| {
        let mut cc = Command::new(std::env::var_os("CC").unwrap_or_else(|| "cc".into()));
        cc.args(["-std=c99", "-I"]).arg(binding.join("include"));
        cc.arg(&source).arg("-o").arg(output);
        shell::run(cc.arg("-L").arg(library_folder).arg(format!("-l{LIBRARY}")))
    })?;
    Ok(program)
}

/// What cargo makes with any toolchain but Microsoft's.
pub fn libraries(platform: Platform) -> Vec<String> {
    let mut libraries = vec![platform.shared_library(LIBRARY), format!("lib{LIBRARY}.a")];
    if platform.system == System::Windows {
        libraries.push(format!("lib{LIBRARY}.dll.a"));
    }
    libraries
}

/// `cargo xtask c-package`: for this machine, as a folder and as a zip.
pub fn package(arguments: &[OsString]) -> Result<ExitCode> {
    let built = build_library(Profile::for_package(arguments)?)?;
    let libraries = if cfg!(target_env = "msvc") {
        let endings = ["dll", "lib", "dll.lib"];
        endings.map(|ending| format!("{LIBRARY}.{ending}")).into()
    } else {
        libraries(Platform::host()?)
    };
    let dist = shell::root().join("dist");
    let folder = dist.join("mobmind-c");
    files::fresh_folder(&folder)?;
    assemble(&built, &libraries, &folder)?;

    let archive = dist.join(format!("mobmind-c-{OS}-{ARCH}.zip"));
    files::zip(&folder, "mobmind-c/", &archive)?;
    println!("{}\n{}", folder.display(), archive.display());
    Ok(ExitCode::SUCCESS)
}

/// Fills the package's folder.
pub fn assemble(built: &Path, libraries: &[String], folder: &Path) -> Result {
    let root = shell::root();
    for library in libraries {
        files::copy(&built.join(library), &folder.join("lib").join(library))?;
    }
    files::copy_folder(&root.join("bindings/c/include"), &folder.join("include"))?;
    files::copy_folder(&root.join("bindings/c/sample"), &folder.join("sample"))?;
    let brain = "charger.brain.toml";
    files::copy(
        &root.join("brains").join(brain),
        &folder.join("sample").join(brain),
    )?;
    files::copy_manual("c.md", folder)?;
    files::copy_licences(folder)
}

/// `cargo xtask header`. The generators live in the tests that check their output, which keeps
/// this program quick to build.
pub fn header(_: &[OsString]) -> Result<ExitCode> {
    let mut cargo = shell::cargo();
    cargo.args([
        "test",
        "--quiet",
        "--package",
        "mobmind-c",
        "--test",
        "generated",
    ]);
    shell::run(cargo.env("MOBMIND_WRITE_GENERATED", "1"))?;
    Ok(ExitCode::SUCCESS)
}
