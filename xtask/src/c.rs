//! Building the C library, and C programs that use it.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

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
}

/// Builds the shared and the static library, and returns their folder.
pub fn build_library(profile: Profile) -> Result<PathBuf> {
    let mut cargo = shell::cargo();
    cargo.args(["build", "--quiet", "--package", "mobmind-c", "--target-dir"]);
    cargo.arg(shell::target_dir());
    let folder = match profile {
        Profile::Debug => "debug",
        Profile::Release => "release",
    };
    shell::run(cargo.args((profile == Profile::Release).then_some("--release")))?;
    Ok(shell::target_dir().join(folder))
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

/// `cargo xtask c-package`
pub fn package(arguments: &[OsString]) -> Result<ExitCode> {
    let built = build_library(Profile::for_package(arguments)?)?;
    let root = shell::root();
    let folder = root.join("dist/mobmind-c");
    files::fresh_folder(&folder)?;

    let mut libraries = vec![shell::shared_library(LIBRARY)];
    if cfg!(target_env = "msvc") {
        libraries.extend([format!("{LIBRARY}.lib"), format!("{LIBRARY}.dll.lib")]);
    } else {
        libraries.push(format!("lib{LIBRARY}.a"));
    }
    for library in libraries {
        files::copy(&built.join(&library), &folder.join("lib").join(&library))?;
    }
    files::copy_folder(&root.join("bindings/c/include"), &folder.join("include"))?;
    files::copy_folder(&root.join("bindings/c/sample"), &folder.join("sample"))?;
    let brain = "charger.brain.toml";
    files::copy(
        &root.join("brains").join(brain),
        &folder.join("sample").join(brain),
    )?;
    files::copy(&root.join("docs/c.md"), &folder.join("README.md"))?;
    files::copy_licences(&folder)?;

    let archive = root.join(format!("dist/mobmind-c-{OS}-{ARCH}.zip"));
    files::zip(&folder, "mobmind-c/", &archive)?;
    println!("{}\n{}", folder.display(), archive.display());
    Ok(ExitCode::SUCCESS)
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
