//! The Godot addon.

use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::c::Profile;
use crate::platform::{Built, Platform};
use crate::{Result, files, shell};

pub const LIBRARY: &str = "mobmind_godot";

/// `cargo xtask godot-addon`: for this machine, as a folder and as a zip, and in the demo.
pub fn package(arguments: &[OsString]) -> Result<ExitCode> {
    let profile = Profile::for_package(arguments)?;
    let platform = Platform::host()?;
    let root = shell::root();
    let binding = root.join("bindings/godot");
    let target = binding.join("target");
    shell::run(
        shell::cargo()
            .current_dir(&binding)
            .args(["build", "--profile", profile.name(), "--target-dir"])
            .arg(&target),
    )?;

    let addons = root.join("dist/godot/addons");
    let addon = addons.join("mobmind");
    let folder = target.join(profile.folder());
    files::fresh_folder(&addons)?;
    assemble(&[Built { platform, folder }], &addon)?;

    let archive = root.join(format!("dist/mobmind-godot-{OS}-{ARCH}.zip"));
    files::zip(&addons, "addons/", &archive)?;

    let in_demo = binding.join("demo/addons/mobmind");
    files::fresh_folder(&in_demo)?;
    files::copy_folder(&addon, &in_demo)?;

    println!("{}\n{}", addon.display(), archive.display());
    Ok(ExitCode::SUCCESS)
}

/// Fills the addon's folder.
pub fn assemble(built: &[Built], addon: &Path) -> Result {
    files::copy_folder(&shell::root().join("bindings/godot/addon"), addon)?;
    files::copy_licences(addon)?;
    let manifest = addon.join("mobmind.gdextension");
    let text = String::from_utf8(files::read(&manifest)?)?;
    for Built { platform, folder } in built {
        let library = platform.shared_library(LIBRARY);
        let path = format!("bin/{}/{library}", platform.name);
        if !text.contains(&format!("\"{path}\"")) {
            return Err(format!("mobmind.gdextension does not list {path}").into());
        }
        files::copy(&folder.join(library), &addon.join(path))?;
    }
    // The addon lists the libraries that it holds, and no others.
    let is_kept = |line: &&str| match line.split('"').nth(1) {
        Some(path) if path.starts_with("bin/") => addon.join(path).is_file(),
        _ => true,
    };
    let kept: String = text.split_inclusive('\n').filter(is_kept).collect();
    files::write(&manifest, kept)
}
