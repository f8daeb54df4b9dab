//! Compiling one product's binaries for one platform.

use std::path::{Path, PathBuf};
use std::process::Command;

use fat_macho::FatWriter;

use super::{Options, Product, toolchain};
use crate::platform::{Platform, System};
use crate::{Result, c, files, godot, shell, unity};

/// What cargo is asked for.
pub struct Recipe {
    pub workspace: PathBuf,
    /// The arguments that choose a package and its features.
    pub selection: Vec<&'static str>,
    /// The files that it makes.
    pub outputs: Vec<String>,
}

impl Recipe {
    pub fn of(product: Product, platform: Platform, window: bool) -> Self {
        let mut workspace = shell::root().to_owned();
        let (package, features, outputs) = match product {
            Product::Godot => {
                workspace.push("bindings/godot");
                let features: &[_] = match platform.system {
                    System::Web { threads: true } => &["--features=web"],
                    System::Web { threads: false } => {
                        &["--no-default-features", "--features=web-nothreads"]
                    }
                    _ => &[],
                };
                let library = platform.shared_library(godot::LIBRARY);
                ("mobmind-godot", features, vec![library])
            }
            Product::Unity => ("mobmind-c", &[][..], vec![unity::plugin(platform)]),
            Product::C => ("mobmind-c", &[][..], c::libraries(platform)),
            Product::Program => {
                let features: &[_] = if window {
                    &[]
                } else {
                    &["--no-default-features"]
                };
                ("mobmind-cli", features, vec![platform.program().into()])
            }
        };
        Self {
            workspace,
            selection: [&["--locked", "--package", package], features].concat(),
            outputs,
        }
    }
}

pub fn build(product: Product, platform: Platform, options: &Options) -> Result {
    eprintln!("Building {} for {}", product.name(), platform.name);
    let lacks_sdk = platform.system == System::Macos && !toolchain::has_apple_sdk();
    if product == Product::Program && options.window && lacks_sdk {
        eprintln!("note: it gets no window, since SDKROOT does not name Apple's SDK");
    }
    let recipe = Recipe::of(product, platform, options.window && !lacks_sdk);
    let target_dir = match (product, platform.system) {
        // Unstable features change build scripts, which would be compiled anew at each switch.
        (_, System::Web { .. }) => shell::target_dir().join("web"),
        (Product::Godot, _) => recipe.workspace.join("target"),
        _ => shell::target_dir(),
    };
    let mut folders = Vec::new();
    for target in platform.targets {
        let mut cargo = toolchain::cargo_build(platform, target);
        cargo.current_dir(&recipe.workspace).args(&recipe.selection);
        cargo.args(["--quiet", "--profile", options.profile.name()]);
        shell::run(cargo.arg("--target-dir").arg(&target_dir))?;
        folders.push(target_dir.join(target).join(options.profile.folder()));
    }
    for name in &recipe.outputs {
        let output = options.binaries(platform).join(name);
        match &folders[..] {
            [folder] => files::copy(&folder.join(name), &output)?,
            _ => join_universal(folders.iter().map(|folder| folder.join(name)), &output)?,
        }
    }
    Ok(())
}

fn join_universal(parts: impl Iterator<Item = PathBuf>, output: &Path) -> Result {
    let mut universal = FatWriter::new();
    for part in parts {
        universal.add_file(part)?;
    }
    files::make_parent(output)?;
    universal.write_to_file(output)?;
    // Linkers sign only the part for Arm, which is all that macOS insists on.
    if cfg!(target_os = "macos") && output.extension().is_none_or(|it| it != "a") {
        let mut codesign = Command::new("codesign");
        shell::run(codesign.args(["--force", "--sign", "-"]).arg(output))?;
    }
    Ok(())
}
