//! The command line of `cargo xtask dist`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::Product;
use crate::c::Profile;
use crate::platform::{Platform, RELEASED};
use crate::{Result, Usage, shell};

pub struct Options {
    pub profile: Profile,
    pub window: bool,
    pub builds: bool,
    pub packs: bool,
    pub products: Vec<Product>,
    pub platforms: Vec<Platform>,
}

impl Options {
    pub fn parse(arguments: &[OsString]) -> Result<Self> {
        let words: Vec<_> = arguments.iter().map(|it| it.to_string_lossy()).collect();
        let has = |wanted: &str| words.iter().any(|word| word == wanted);
        let is_known = |word: &str| {
            ["--debug", "--no-window", "--build-only", "--pack-only"].contains(&word)
                || Product::ALL.iter().any(|product| product.name() == word)
                || RELEASED.iter().any(|platform| platform.answers_to(word))
        };
        if let Some(word) = words.iter().find(|word| !is_known(word)) {
            return Err(Usage(format!(
                "`{word}` is no option, product ({}) or platform ({})",
                Product::ALL.map(Product::name).join(", "),
                RELEASED.map(|platform| platform.name).join(", ")
            ))
            .into());
        }
        if has("--build-only") && has("--pack-only") {
            return Err(
                Usage("`--build-only` and `--pack-only` leave nothing to do".into()).into(),
            );
        }

        let mut products = Product::ALL.to_vec();
        if products.iter().any(|product| has(product.name())) {
            products.retain(|product| has(product.name()));
        }
        let is_named = |platform: &Platform| words.iter().any(|word| platform.answers_to(word));
        let mut platforms = RELEASED.to_vec();
        if platforms.iter().any(is_named) {
            platforms.retain(is_named);
        } else {
            platforms.retain(|platform| !platform.is_phone());
        }
        platforms.retain(|&platform| products.iter().any(|it| it.is_made_for(platform)));
        if platforms.is_empty() {
            return Err(Usage("none of those products is made for those platforms".into()).into());
        }
        Ok(Self {
            profile: if has("--debug") {
                Profile::Debug
            } else {
                Profile::Release
            },
            window: !has("--no-window"),
            builds: !has("--pack-only"),
            packs: !has("--build-only"),
            products,
            platforms,
        })
    }

    pub fn platforms_of(&self, product: Product) -> impl Iterator<Item = Platform> {
        let platforms = self.platforms.iter().copied();
        platforms.filter(move |&platform| product.is_made_for(platform))
    }

    /// Where a platform's binaries wait to be packed, perhaps on another machine.
    pub fn binaries(&self, platform: Platform) -> PathBuf {
        let all = shell::target_dir().join("dist").join(self.profile.folder());
        all.join(platform.name)
    }
}

#[cfg(test)]
mod tests {
    fn plan(line: &str) -> Result<String, String> {
        let words: Vec<_> = line.split_whitespace().map(Into::into).collect();
        let options = super::Options::parse(&words).map_err(|error| error.to_string())?;
        let parts = options.products.iter().map(|&product| {
            let names: Vec<_> = options.platforms_of(product).map(|it| it.name).collect();
            format!("{}: {}", product.name(), names.join(" "))
        });
        Ok(parts.collect::<Vec<_>>().join("; "))
    }

    #[test]
    fn words_choose_products_and_platforms() {
        let desktops = "windows-x86_64 macos linux-x86_64 linux-aarch64";
        assert_eq!(
            plan("").unwrap(),
            format!(
                "godot: {desktops} web-nothreads web-threads; unity: {desktops}; c: {desktops}; program: {desktops}"
            )
        );
        assert_eq!(
            plan("ios c unity linux-aarch64 android").unwrap(),
            "unity: linux-aarch64 android-aarch64 android-x86_64 ios; c: linux-aarch64"
        );
    }

    #[test]
    fn calls_that_would_do_nothing_are_refused() {
        assert!(plan("amiga").unwrap_err().starts_with("`amiga` is no"));
        assert!(plan("web unity").unwrap_err().starts_with("none of those"));
        assert!(plan("--build-only --pack-only").is_err());
    }
}
