//! What each platform's loader will ask of a binary.

use std::collections::BTreeSet;

use goblin::archive::Archive;
use goblin::elf::{self, Elf};
use goblin::mach::constants::cputype::{CPU_TYPE_ARM64, CPU_TYPE_X86_64};
use goblin::mach::load_command::CommandVariant;
use goblin::mach::{MachO, MultiArch};
use goblin::pe::{self, PE};
use sha2::{Digest, Sha256};
use wasmparser::{Parser, Payload, TypeRef};

type Names = BTreeSet<String>;

/// A library comes with the functions that it should export.
#[derive(Clone, Copy)]
pub enum Kind<'a> {
    Program,
    Shared(&'a Names),
    Static(&'a Names),
}

pub fn inspect(bytes: &[u8], platform: &str, kind: Kind) {
    println!("inspecting a file for {platform}");
    if platform == "macos" {
        let parts = MultiArch::new(bytes).unwrap().arches().unwrap();
        let cpus: BTreeSet<_> = parts.iter().map(|part| part.cputype).collect();
        assert_eq!(cpus, [CPU_TYPE_ARM64, CPU_TYPE_X86_64].into());
        for part in parts {
            inspect_thin(part.slice(bytes), platform, kind);
        }
    } else {
        inspect_thin(bytes, platform, kind);
    }
}

fn inspect_thin(bytes: &[u8], platform: &str, kind: Kind) {
    let system = platform.split('-').next().unwrap();
    if let Kind::Static(functions) = kind {
        let archive = Archive::parse(bytes).unwrap();
        let prefix = if matches!(system, "macos" | "ios") {
            "_"
        } else {
            ""
        };
        for function in functions {
            let member = archive.member_of_symbol(&format!("{prefix}{function}"));
            assert!(member.is_some(), "no {function}");
        }
        return;
    }
    let mut exports = match system {
        "windows" => windows(bytes),
        "linux" | "android" => unix(bytes, platform),
        "macos" | "ios" => apple(bytes, system),
        _ => web(bytes, platform == "web-threads"),
    };
    if let Kind::Shared(functions) = kind {
        // Those of the runtime, and for Emscripten's loader.
        exports.retain(|name| !name.starts_with('_'));
        // Zig's linker exports everything there, where each library has a namespace of its own.
        exports.retain(|name| system != "macos" || functions.contains(name));
        let odd: Vec<_> = exports.symmetric_difference(functions).collect();
        assert!(odd.is_empty(), "missing, or exported by mistake: {odd:?}");
    }
}

fn windows(bytes: &[u8]) -> Names {
    // The runtimes of MinGW and of Visual C++. `msvcrt` is the system's own.
    const REDISTRIBUTABLE: [&str; 4] = ["lib", "vcruntime", "msvcp", "msvcr1"];
    let file = PE::parse(bytes).unwrap();
    let machine = file.header.coff_header.machine;
    assert_eq!(machine, pe::header::COFF_MACHINE_X86_64);
    for library in file.libraries {
        let name = library.to_lowercase();
        let is_extra = REDISTRIBUTABLE.iter().any(|start| name.starts_with(start));
        assert!(!is_extra, "needs {library}");
    }
    let exports = file.exports.iter().filter_map(|export| export.name);
    exports.map(String::from).collect()
}

fn unix(bytes: &[u8], platform: &str) -> Names {
    let file = Elf::parse(bytes).unwrap();
    let machine = match platform.ends_with("aarch64") {
        true => elf::header::EM_AARCH64,
        false => elf::header::EM_X86_64,
    };
    assert_eq!(file.header.e_machine, machine);
    for library in &file.libraries {
        let system = "libc. libm. libdl. librt. libpthread. ld-linux- liblog.";
        let is_of_system = system.split(' ').any(|start| library.starts_with(start));
        assert!(is_of_system, "needs {library}");
    }
    assert!(file.rpaths.is_empty() && file.runpaths.is_empty());

    if platform.starts_with("android") {
        let mut loaded = file.program_headers.iter();
        assert!(loaded.all(|it| it.p_type != elf::program_header::PT_LOAD || it.p_align >= 16384));
    } else {
        for library in file.verneed.as_ref().unwrap() {
            for version in &library {
                let name = &file.dynstrtab[version.vna_name];
                let minor = name.strip_prefix("GLIBC_2.").unwrap().split('.').next();
                assert!(minor.unwrap().parse::<u32>().unwrap() <= 28, "needs {name}");
            }
        }
    }
    let defined = file.dynsyms.iter();
    let defined = defined.filter(|it| it.is_function() && it.st_shndx != 0);
    defined
        .map(|it| file.dynstrtab[it.st_name].into())
        .collect()
}

fn apple(bytes: &[u8], system: &str) -> Names {
    let file = MachO::parse(bytes, 0).unwrap();
    // The first is its own name.
    for library in &file.libs[1..] {
        let is_of_system = library.starts_with("/usr/lib/") || library.starts_with("/System/");
        assert!(is_of_system, "needs {library}");
    }
    if let Some(name) = file.name {
        assert!(name.starts_with("@rpath/"), "calls itself {name}");
    }

    let mut signature = None;
    for command in &file.load_commands {
        match command.command {
            CommandVariant::CodeSignature(it) => signature = Some(it.dataoff as usize),
            CommandVariant::BuildVersion(it) if system == "macos" => {
                assert!(it.minos <= 11 << 16, "needs macOS {}", it.minos >> 16);
            }
            _ => {}
        }
    }
    match signature {
        Some(start) => verify_signature(bytes, start),
        None => {
            let must_be_signed = system == "macos" && file.header.cputype == CPU_TYPE_ARM64;
            assert!(!must_be_signed, "macOS kills unsigned code on Arm");
            // An export signs it, and adds a load command of 16 bytes to do so.
            let sections = file.segments.iter().flat_map(|it| it.sections().unwrap());
            let starts = sections.map(|(it, _)| it.offset).filter(|&it| it != 0);
            assert!(32 + file.header.sizeofcmds + 16 < starts.min().unwrap());
        }
    }
    let exports = file.exports().unwrap().into_iter();
    exports.map(|export| export.name[1..].to_owned()).collect()
}

/// Compares the hash of each page with the code directory's, as the kernel will.
fn verify_signature(bytes: &[u8], start: usize) {
    let number = |at: usize| u32::from_be_bytes(bytes[at..at + 4].try_into().unwrap()) as usize;
    assert_eq!(number(start), 0xfade_0cc0);
    let mut directories = (0..number(start + 8))
        .map(|index| start + number(start + 16 + 8 * index))
        .filter(|&blob| number(blob) == 0xfade_0c02);
    // An older directory with SHA-1 may stand beside the one with SHA-256, which is type 2.
    let directory = directories.find(|&it| bytes[it + 37] == 2).unwrap();
    let hashes = &bytes[directory + number(directory + 16)..][..32 * number(directory + 28)];
    assert_eq!(number(directory + 32), start, "it covers all before it");
    let pages = bytes[..start].chunks(1 << bytes[directory + 39]);
    let found: Vec<u8> = pages.flat_map(Sha256::digest).collect();
    assert!(found == hashes, "the file changed after it was signed");
}

fn web(bytes: &[u8], threads: bool) -> Names {
    let (mut is_side_module, mut shares_memory) = (false, None);
    let mut exports = Names::new();
    for payload in Parser::new(0).parse_all(bytes) {
        match payload.unwrap() {
            Payload::CustomSection(section) => is_side_module |= section.name() == "dylink.0",
            Payload::ImportSection(imports) => {
                for import in imports.into_imports().map(Result::unwrap) {
                    if let TypeRef::Memory(memory) = import.ty {
                        shares_memory = Some(memory.shared);
                    }
                    let name = import.name;
                    let unwinds = name.starts_with("invoke_") || name == "__cpp_exception";
                    assert!(!unwinds, "Godot's templates have no {name}");
                }
            }
            Payload::ExportSection(section) => {
                exports.extend(section.into_iter().map(|it| it.unwrap().name.to_owned()));
            }
            _ => {}
        }
    }
    assert!(is_side_module);
    assert_eq!(shares_memory, Some(threads));
    exports
}
