//! Inspects what `cargo xtask dist` left in `dist/`: `cargo test -p xtask --test dist -- --ignored`.

mod binaries;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use binaries::{Kind, inspect};
use sha2::{Digest, Sha256};

const DESKTOPS: [&str; 4] = ["linux-aarch64", "linux-x86_64", "macos", "windows-x86_64"];

fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

fn download(name: &str) -> Vec<u8> {
    fs::read(project_file("dist").join(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// The files of an archive, by their paths below its one folder.
struct Archive(BTreeMap<String, Vec<u8>>);

impl Archive {
    /// `linked` is a crate whose licence it must carry.
    fn open(name: &str, folder: &str, linked: &str) -> Self {
        let mut zip = zip::ZipArchive::new(Cursor::new(download(name))).unwrap();
        let mut files = BTreeMap::new();
        for index in 0..zip.len() {
            let mut file = zip.by_index(index).unwrap();
            let path = file
                .name()
                .unwrap()
                .strip_prefix(folder)
                .unwrap()
                .to_owned();
            let can_run = file.unix_mode().unwrap() & 0o111 != 0;
            assert_eq!(can_run, path == "mobmind", "the mode of {path}");
            file.read_to_end(files.entry(path).or_default()).unwrap();
        }
        let archive = Self(files);
        assert!(archive.text("LICENSE-MIT").contains("hereby granted"));
        assert!(archive.text("LICENSE-APACHE").contains("Version 2.0"));
        let notices = archive.text("THIRD-PARTY.txt");
        assert!(notices.contains(&format!("\n{linked} ")), "{name}");
        assert!(notices.contains("hereby granted"), "{name}");
        archive
    }

    fn bytes(&self, path: &str) -> &[u8] {
        self.0.get(path).unwrap_or_else(|| panic!("no {path}"))
    }

    fn text(&self, path: &str) -> &str {
        str::from_utf8(self.bytes(path)).unwrap()
    }

    /// The one library in each folder of `parent`, by platform.
    fn libraries(&self, parent: &str) -> BTreeMap<&str, &str> {
        let mut libraries = BTreeMap::new();
        for path in self.0.keys().filter(|path| !path.ends_with(".meta")) {
            if let Some((platform, _)) = path.strip_prefix(parent).and_then(|it| it.split_once('/'))
            {
                assert_eq!(libraries.insert(platform, path.as_str()), None);
            }
        }
        for platform in DESKTOPS {
            assert!(libraries.contains_key(platform), "nothing for {platform}");
        }
        libraries
    }
}

/// The functions of the C header.
fn c_functions() -> BTreeSet<String> {
    let header = fs::read_to_string(project_file("bindings/c/include/mobmind.h")).unwrap();
    let code = header.lines().map(str::trim);
    let code = code.filter(|line| !line.starts_with("//") && !line.starts_with("static inline"));
    let words = code.flat_map(|line| line.split([' ', '*']));
    let called = words.filter_map(|word| Some(word.split_once('(')?.0));
    let functions = called.filter(|name| name.starts_with("mobmind_"));
    let functions: BTreeSet<_> = functions.map(String::from).collect();
    assert!(functions.contains("mobmind_crowd_step"));
    functions
}

#[test]
#[ignore = "needs `cargo xtask dist`"]
fn the_godot_addon_lists_its_libraries_and_they_fit_their_platforms() {
    let addon = Archive::open("mobmind-godot.zip", "addons/mobmind/", "godot-core");
    let mut libraries = addon.libraries("bin/");
    assert!(libraries.contains_key("web-threads") && libraries.contains_key("web-nothreads"));
    let entry = BTreeSet::from(["gdext_rust_init".to_owned()]);
    let manifest = addon.text("mobmind.gdextension");
    assert!(manifest.contains("entry_symbol = \"gdext_rust_init\""));

    let mut section = "";
    for line in manifest.lines().filter(|line| !line.starts_with(';')) {
        match line.split_once(" = ") {
            None if line.starts_with('[') => section = line,
            Some((tags, path)) if section == "[libraries]" => {
                let platform = tags.replace(".wasm32", "").replace("ios.arm64", "ios");
                let platform = platform.replace('.', "-").replace("arm64", "aarch64");
                let path = path.trim_matches('"');
                assert_eq!(libraries.remove(platform.as_str()), Some(path));
                inspect(addon.bytes(path), &platform, Kind::Shared(&entry));
            }
            Some((_, path)) if section != "[configuration]" => {
                let path = path.trim_matches('"');
                addon.bytes(path.trim_start_matches("res://addons/mobmind/"));
            }
            _ => {}
        }
    }
    assert_eq!(libraries, BTreeMap::new(), "these are not listed");
}

#[test]
#[ignore = "needs `cargo xtask dist`"]
fn the_unity_package_turns_each_plug_in_on_for_its_own_player() {
    let package = Archive::open("mobmind-unity.zip", "org.mobmind.mobmind/", "toml_parser");
    let functions = c_functions();
    for (platform, path) in package.libraries("Runtime/Plugins/") {
        let kind = match platform {
            "ios" => Kind::Static(&functions),
            _ => Kind::Shared(&functions),
        };
        inspect(package.bytes(path), platform, kind);
        let (player, cpu) = match platform {
            "windows-x86_64" => ("Standalone: Win64", "x86_64"),
            "macos" => ("Standalone: OSXUniversal", "AnyCPU"),
            "linux-x86_64" => ("Standalone: Linux64", "x86_64"),
            "linux-aarch64" => ("EmbeddedLinux: EmbeddedLinux", "ARM64"),
            "android-aarch64" => ("Android: Android", "ARM64"),
            "android-x86_64" => ("Android: Android", "X86_64"),
            "ios" => ("iPhone: iOS", "AnyCPU"),
            _ => panic!("Unity has no player for {platform}"),
        };
        let meta = package.text(&format!("{path}.meta")).split_whitespace();
        let meta = Vec::from_iter(meta).join(" ");
        let setting = format!("{player} second: enabled: 1 settings: CPU: {cpu}");
        assert!(meta.contains(&setting), "{meta}");
        let in_editor = meta.contains("Editor: Editor second: enabled: 1");
        assert_eq!(in_editor, player.starts_with("Standalone"), "{meta}");
    }
    for path in package.0.keys() {
        if !path.ends_with(".meta") && !path.starts_with("Samples~") {
            package.bytes(&format!("{path}.meta"));
        }
    }
}

#[test]
#[ignore = "needs `cargo xtask dist`"]
fn the_c_libraries_have_the_header_s_functions() {
    let functions = c_functions();
    for platform in DESKTOPS {
        let name = format!("mobmind-c-{platform}.zip");
        let package = Archive::open(&name, "mobmind-c/", "toml_parser");
        package.bytes("include/mobmind.h");
        let shared = match platform {
            "windows-x86_64" => "lib/mobmind_c.dll",
            "macos" => "lib/libmobmind_c.dylib",
            _ => "lib/libmobmind_c.so",
        };
        inspect(package.bytes(shared), platform, Kind::Shared(&functions));
        let archive = package.bytes("lib/libmobmind_c.a");
        inspect(archive, platform, Kind::Static(&functions));
    }
}

#[test]
#[ignore = "needs `cargo xtask dist`"]
fn the_programs_fit_their_platforms() {
    for platform in DESKTOPS {
        let package = Archive::open(&format!("mobmind-{platform}.zip"), "mobmind/", "clap");
        let program = match platform {
            "windows-x86_64" => "mobmind.exe",
            _ => "mobmind",
        };
        inspect(package.bytes(program), platform, Kind::Program);
    }
}

#[test]
#[ignore = "needs `cargo xtask dist`"]
fn every_download_has_its_checksum() {
    let sums = String::from_utf8(download("SHA256SUMS")).unwrap();
    assert_eq!(sums.lines().count(), 2 + 2 * DESKTOPS.len());
    for (sum, name) in sums.lines().map(|line| line.split_once("  ").unwrap()) {
        let digest = Sha256::digest(download(name));
        let digest: String = digest.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!(sum, digest, "{name}");
    }
}
