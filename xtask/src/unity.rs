//! The Unity package.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::{ARCH, OS};
use std::ffi::OsString;
use std::path::Path;
use std::process::ExitCode;

use crate::c::{self, Profile};
use crate::platform::{Built, Platform, System};
use crate::{Result, files, shell};

pub const NAME: &str = "org.mobmind.mobmind";

/// `cargo xtask unity-package`: for this machine, as a folder and as a zip.
pub fn package(arguments: &[OsString]) -> Result<ExitCode> {
    let built = Built {
        platform: Platform::host()?,
        folder: c::build_library(Profile::for_package(arguments)?)?,
    };
    let dist = shell::root().join("dist");
    let package = dist.join(NAME);
    files::fresh_folder(&package)?;
    assemble(&[built], &package)?;

    let archive = dist.join(format!("mobmind-unity-{OS}-{ARCH}.zip"));
    files::zip(&package, &format!("{NAME}/"), &archive)?;
    println!("{}\n{}", package.display(), archive.display());
    Ok(ExitCode::SUCCESS)
}

/// The file name of the native plug-in. An iOS player is linked with its plug-ins.
pub fn plugin(platform: Platform) -> String {
    match platform.system {
        System::Ios => format!("lib{}.a", c::LIBRARY),
        _ => platform.shared_library(c::LIBRARY),
    }
}

/// Fills the package's folder.
pub fn assemble(built: &[Built], package: &Path) -> Result {
    let root = shell::root();
    files::copy_folder(&root.join("bindings/unity/package"), package)?;
    let brain = "duelist.brain.toml";
    files::copy(
        &root.join("brains").join(brain),
        &package.join("Samples~/Duel").join(brain),
    )?;
    files::copy_manual("unity.md", package)?;
    files::copy_licences(package)?;
    let mut plugins = BTreeMap::new();
    for Built { platform, folder } in built {
        let library = plugin(*platform);
        let path = format!("Runtime/Plugins/{}/{library}", platform.name);
        files::copy(&folder.join(library), &package.join(&path))?;
        plugins.insert(path, *platform);
    }
    write_meta_files(package, &plugins)
}

/// Unity ignores whatever lacks a `.meta` file in a package that it may not write to.
fn write_meta_files(package: &Path, plugins: &BTreeMap<String, Platform>) -> Result {
    let listed = files::list(package)?;
    let paths = listed.iter().flat_map(|file| file.ancestors());
    for path in paths.map(files::slashed).collect::<BTreeSet<_>>() {
        if path.is_empty() || path.starts_with("Samples~") {
            continue;
        }
        let mut meta = format!("fileFormatVersion: 2\nguid: {:032x}\n", guid(&path));
        if package.join(&path).is_dir() {
            meta += "folderAsset: yes\n";
        } else if let Some(platform) = plugins.get(&path) {
            meta += &plugin_settings(*platform);
        }
        files::write(&package.join(format!("{path}.meta")), meta)?;
    }
    Ok(())
}

/// FNV-1a of the path. Scenes refer to scripts by it, so it must be the same in every release.
fn guid(path: &str) -> u128 {
    const OFFSET: u128 = 0x6c62_272e_07bb_0142_62b8_2175_6295_c58d;
    const PRIME: u128 = 0x0000_0000_0100_0000_0000_0000_0000_013b;
    let bytes = NAME.bytes().chain(path.bytes());
    bytes.fold(OFFSET, |hash, byte| {
        (hash ^ u128::from(byte)).wrapping_mul(PRIME)
    })
}

/// Turns a plug-in on for its platform's editor and player, and no other.
fn plugin_settings(platform: Platform) -> String {
    let cpu = match platform.system {
        System::Macos | System::Ios => "AnyCPU",
        _ if platform.is_arm() => "ARM64",
        System::Android => "X86_64",
        _ => "x86_64",
    };
    let (editor, player) = match platform.system {
        System::Windows => (Some("Windows"), "Standalone: Win64"),
        System::Macos => (Some("OSX"), "Standalone: OSXUniversal"),
        // Unity's desktop player for Linux is only for x86-64.
        System::Linux if platform.is_arm() => (None, "EmbeddedLinux: EmbeddedLinux"),
        System::Linux => (Some("Linux"), "Standalone: Linux64"),
        System::Android => (None, "Android: Android"),
        System::Ios => (None, "iPhone: iOS"),
        System::Web { .. } => (None, "WebGL: WebGL"),
    };
    let (in_editor, editor) = (u8::from(editor.is_some()), editor.unwrap_or("AnyOS"));
    format!(
        "PluginImporter:
  serializedVersion: 2
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: {in_editor}
      settings:
        CPU: {cpu}
        DefaultValueInitialized: true
        OS: {editor}
  - first:
      {player}
    second:
      enabled: 1
      settings:
        CPU: {cpu}
"
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_manifest_has_the_workspace_s_version() {
        let manifest = include_str!("../../bindings/unity/package/package.json");
        assert!(manifest.contains(concat!("\"version\": \"", env!("CARGO_PKG_VERSION"), "\"")));
    }

    #[test]
    fn the_component_keeps_its_guid() {
        assert_eq!(
            format!("{:032x}", super::guid("Runtime/Unity/MobmindAgent.cs")),
            "31ce7f513d4c964596e3cb2c156c4a03"
        );
    }
}
