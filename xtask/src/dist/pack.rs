//! Putting built binaries into the archives of `dist/`.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::compile::Recipe;
use super::{Options, Product, notices};
use crate::platform::{Built, Platform, System};
use crate::{Result, c, files, godot, shell, unity};

pub fn all(options: &Options) -> Result {
    let mut archives = Vec::new();
    for &product in &options.products {
        let platforms: Vec<_> = options.platforms_of(product).collect();
        match product {
            Product::Godot | Product::Unity if platforms.is_empty() => {}
            Product::Godot | Product::Unity => archives.push((product, platforms)),
            Product::C | Product::Program => {
                archives.extend(platforms.iter().map(|&it| (product, vec![it])));
            }
        }
    }
    require_binaries(&archives, options)?;

    let dist = shell::root().join("dist");
    let mut sums = String::new();
    for (product, platforms) in archives {
        let name = pack(product, &platforms, options, &dist)?;
        let digest = Sha256::digest(files::read(&dist.join(&name))?);
        sums.extend(digest.iter().map(|byte| format!("{byte:02x}")));
        sums += &format!("  {name}\n");
        println!("{}", dist.join(name).display());
    }
    files::write(&dist.join("SHA256SUMS"), sums)
}

fn require_binaries(archives: &[(Product, Vec<Platform>)], options: &Options) -> Result {
    let mut missing = String::new();
    for (product, platforms) in archives {
        for &platform in platforms {
            for name in Recipe::of(*product, platform, options.window).outputs {
                let path = options.binaries(platform).join(name);
                if !path.is_file() {
                    missing += &format!("\n  {}", path.display());
                }
            }
        }
    }
    if missing.is_empty() {
        return Ok(());
    }
    Err(format!("these have not been built:{missing}").into())
}

/// Writes one archive, and returns its name.
fn pack(
    product: Product,
    platforms: &[Platform],
    options: &Options,
    dist: &Path,
) -> Result<String> {
    let built = platforms.iter().map(|&platform| Built {
        platform,
        folder: options.binaries(platform),
    });
    let built: Vec<_> = built.collect();
    let folder = shell::target_dir().join("dist/packing");
    files::fresh_folder(&folder)?;
    // First, since the Unity package needs a `.meta` file for it.
    let notices = notices::of(product, platforms, options.window)?;
    files::write(&folder.join("THIRD-PARTY.txt"), notices)?;

    let platform = platforms[0].name;
    let (name, top) = match product {
        Product::Godot => {
            godot::assemble(&built, &folder)?;
            ("mobmind-godot".into(), "addons/mobmind")
        }
        Product::Unity => {
            unity::assemble(&built, &folder)?;
            ("mobmind-unity".into(), unity::NAME)
        }
        Product::C => {
            c::assemble(&built[0].folder, &c::libraries(platforms[0]), &folder)?;
            if platforms[0].system == System::Windows {
                // Microsoft's linker reads MinGW's import library, under its usual name.
                let lib = folder.join("lib");
                files::copy(
                    &lib.join("libmobmind_c.dll.a"),
                    &lib.join("mobmind_c.dll.lib"),
                )?;
            }
            (format!("mobmind-c-{platform}"), "mobmind-c")
        }
        Product::Program => {
            let program = platforms[0].program();
            files::copy(&built[0].folder.join(program), &folder.join(program))?;
            files::copy_manual("cli.md", &folder)?;
            files::copy_licences(&folder)?;
            (format!("mobmind-{platform}"), "mobmind")
        }
    };
    let name = name + ".zip";
    files::zip(&folder, &format!("{top}/"), &dist.join(&name))?;
    Ok(name)
}
