//! The C header and the C# declarations are made from the Rust source, and must match it.
//! `cargo xtask header` writes them.

use std::fs;
use std::path::{Path, PathBuf};

fn here(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn assert_current(path: &str, generated: &str) {
    let generated = generated.replace("\r\n", "\n");
    if std::env::var_os("MOBMIND_WRITE_GENERATED").is_some() {
        fs::write(here(path), &generated).unwrap();
    }
    let committed = fs::read_to_string(here(path))
        .unwrap()
        .replace("\r\n", "\n");
    assert!(
        committed == generated,
        "{path} is out of date: run `cargo xtask header`"
    );
}

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file(here("cbindgen.toml")).unwrap();
    let builder = cbindgen::Builder::new()
        .with_config(config)
        .with_src(here("src/lib.rs"));
    let mut header = Vec::new();
    builder.generate().unwrap().write(&mut header);
    assert_current("include/mobmind.h", &String::from_utf8(header).unwrap());
}

#[test]
fn the_csharp_declarations_are_current() {
    let sources = fs::read_dir(here("src")).unwrap();
    let mut sources: Vec<PathBuf> = sources.map(|entry| entry.unwrap().path()).collect();
    sources.sort();
    let output = Path::new(env!("CARGO_TARGET_TMPDIR")).join("Native.cs");
    sources
        .iter()
        .fold(csbindgen::Builder::default(), |builder, source| {
            builder.input_extern_file(source)
        })
        .csharp_namespace("Mobmind.Interop")
        .csharp_class_name("Native")
        .csharp_dll_name("mobmind_c")
        .csharp_dll_name_if("(UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR", "__Internal")
        .csharp_use_function_pointer(false)
        .csharp_use_nint_types(false)
        .always_included_types(["MobmindType", "MobmindFigure", "MobmindAnswer"])
        .generate_csharp_file(&output)
        .unwrap();
    // The header has the documentation, and Mono's compiler knows none of the warnings named.
    let text = fs::read_to_string(output).unwrap();
    let is_kept = |line: &&str| !line.trim().starts_with("///") && !line.starts_with("#pragma");
    let mut lines: Vec<&str> = text.lines().filter(is_kept).map(str::trim_end).collect();
    lines.dedup_by(|line, last| line.is_empty() && last.is_empty());
    let text = lines.join("\n") + "\n";
    assert_current("../unity/package/Runtime/Core/Native.cs", &text);
}
