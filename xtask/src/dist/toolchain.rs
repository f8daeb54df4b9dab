//! The compilers and linkers of each platform: finding them, and telling cargo of them.

use std::collections::BTreeSet;
use std::env;
use std::path::PathBuf;
use std::process::Command;

use crate::platform::{Platform, System};
use crate::{Result, shell};

/// Debian 10's and RHEL 8's.
const GLIBC: &str = "2.28";
/// The lowest that Godot 4 and Unity 2022.3 both allow.
const ANDROID_API: u32 = 24;
const IS_MAC: bool = cfg!(target_os = "macos");
/// Where cargo takes the standard library's source from, if not from rustup's component.
const RUST_SOURCE: &str = "__CARGO_TESTS_ONLY_SRC_ROOT";

/// Whether Apple's frameworks, which a window needs, are there to link with.
pub fn has_apple_sdk() -> bool {
    IS_MAC || env::var_os("SDKROOT").is_some()
}

/// A `cargo build` for one of a platform's targets.
pub fn cargo_build(platform: Platform, target: &str) -> Command {
    let mut cargo = shell::cargo();
    let mut flags = Vec::new();
    match platform.system {
        System::Linux => cargo.args(["zigbuild", "--target", &format!("{target}.{GLIBC}")]),
        System::Macos if !IS_MAC => cargo.args(["zigbuild", "--target", target]),
        _ => cargo.args(["build", "--target", target]),
    };
    match platform.system {
        System::Windows | System::Linux => {}
        // Room for the signature that an export adds, and a library's name in place of its path here.
        System::Macos | System::Ios => {
            cargo.env("MACOSX_DEPLOYMENT_TARGET", "11.0");
            cargo.env("IPHONEOS_DEPLOYMENT_TARGET", "12.0");
            flags.extend(["-Clink-arg=-Wl,-headerpad_max_install_names", "-Crpath"]);
        }
        System::Android => {
            cargo.envs(android_linker(target).map(|path| (variable(target, "LINKER"), path)));
            // Google Play refuses libraries that cannot run with 16 KiB pages.
            flags.push("-Clink-arg=-Wl,-z,max-page-size=16384");
        }
        System::Web { threads } => {
            // Godot's templates have no exceptions, and the standard library that rustup ships
            // has those but no threads. Compiling another is still an unstable feature.
            cargo.env("RUSTC_BOOTSTRAP", "1");
            // Any higher and linking runs Binaryen, whose packaged version is too old for Emscripten's.
            // The Rust code is optimised before that.
            cargo.env("EMCC_CFLAGS", "-O1");
            cargo.args(["-Zbuild-std=std,panic_abort", "-Zbuild-std-features="]);
            flags.extend([
                "-Cpanic=abort",
                "-Clink-arg=-sSIDE_MODULE=2",
                "-Zlink-native-libraries=no",
                "-Zdefault-visibility=hidden",
            ]);
            if threads {
                flags.extend(["-Ctarget-feature=+atomics", "-Clink-arg=-pthread"]);
            }
        }
    }
    let flags = format!("{} {}", own_flags(target), flags.join(" "));
    cargo.env(variable(target, "RUSTFLAGS"), flags.trim());
    // Either would replace those flags, and might tune a download for this processor.
    cargo.env_remove("RUSTFLAGS");
    cargo.env_remove("CARGO_ENCODED_RUSTFLAGS");
    cargo
}

/// Has rustup add what it can, and fails with a list of all else that is missing.
pub fn require(platforms: &[Platform]) -> Result {
    let mut report = String::new();
    for &platform in platforms {
        for lack in lacks(platform) {
            report += &format!("\n  {}: {lack}", platform.name);
        }
    }
    if report.is_empty() {
        return Ok(());
    }
    Err(format!(
        "these are missing:{report}\n\
         On Debian 12, `eval \"$(.ci/get-cross target/cross)\"` provides all but the phones' tools.\n\
         To build fewer platforms, name them: `cargo xtask dist windows linux`."
    )
    .into())
}

fn lacks(platform: Platform) -> BTreeSet<String> {
    let mut lacks = BTreeSet::new();
    let mut need = |is_there: bool, what: &str| {
        if !is_there {
            lacks.insert(what.to_owned());
        }
    };
    for target in platform.targets {
        match platform.system {
            System::Web { .. } => need(
                has_rust_source() || rustup(&["component", "add", "rust-src"]),
                "the standard library's source (`rustup component add rust-src` failed)",
            ),
            _ => need(
                has_standard_library(target) || rustup(&["target", "add", target]),
                &format!("the standard library (`rustup target add {target}` failed)"),
            ),
        }
        match platform.system {
            System::Windows => {
                let linker = env::var(variable(target, "LINKER"));
                let linker = linker.as_deref().unwrap_or("x86_64-w64-mingw32-gcc");
                need(
                    runs(linker, &["--version"]),
                    &format!("`{linker}` (Debian's gcc-mingw-w64-x86-64)"),
                );
            }
            System::Macos | System::Ios if IS_MAC => need(runs("xcrun", &["--version"]), "Xcode"),
            System::Ios => need(false, "a Mac with Xcode"),
            System::Macos | System::Linux => need(
                runs("cargo-zigbuild", &["zig", "cc", "--", "--version"]),
                "`cargo-zigbuild` with Zig (`pip install cargo-zigbuild ziglang`)",
            ),
            System::Android => need(
                android_linker(target).is_some(),
                "Android's NDK, in the folder that ANDROID_NDK_HOME names",
            ),
            System::Web { .. } => need(runs("emcc", &["--version"]), "`emcc` (Emscripten 4.0)"),
        }
    }
    lacks
}

/// The name of one of cargo's settings for a target.
fn variable(target: &str, setting: &str) -> String {
    let target = target.to_uppercase().replace('-', "_");
    format!("CARGO_TARGET_{target}_{setting}")
}

/// What the environment sets for a target, such as another sysroot.
fn own_flags(target: &str) -> String {
    env::var(variable(target, "RUSTFLAGS")).unwrap_or_default()
}

fn has_standard_library(target: &str) -> bool {
    let mut rustc = Command::new("rustc");
    rustc.args(["--print", "target-libdir", "--target", target]);
    printed_path(rustc.args(own_flags(target).split_whitespace())).is_some_and(|it| it.is_dir())
}

fn has_rust_source() -> bool {
    let sysroot = printed_path(Command::new("rustc").args(["--print", "sysroot"]));
    let component = sysroot.map(|it| it.join("lib/rustlib/src/rust/library"));
    let source = env::var_os(RUST_SOURCE).map(PathBuf::from).or(component);
    source.is_some_and(|it| it.is_dir())
}

fn android_linker(target: &str) -> Option<PathBuf> {
    let ndk = PathBuf::from(env::var_os("ANDROID_NDK_HOME")?);
    let host = if IS_MAC { "darwin" } else { "linux" };
    let clang = format!("toolchains/llvm/prebuilt/{host}-x86_64/bin/{target}{ANDROID_API}-clang");
    Some(ndk.join(clang)).filter(|it| it.exists())
}

fn printed_path(command: &mut Command) -> Option<PathBuf> {
    Some(shell::output(command).ok()?.trim().into())
}

fn rustup(arguments: &[&str]) -> bool {
    eprintln!("rustup {}", arguments.join(" "));
    runs("rustup", arguments)
}

fn runs(program: &str, arguments: &[&str]) -> bool {
    shell::output(Command::new(program).args(arguments)).is_ok()
}
