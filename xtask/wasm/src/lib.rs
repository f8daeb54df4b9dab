//! `mobmind trace` as a WebAssembly module, with its files and output in `trace.mjs`.
#![cfg(target_family = "wasm")]
#![allow(unsafe_code)]

use std::error::Error;
use std::io;

use mobmind::Brain;
use mobmind::scenario::{Console, CrowdHost, Scenario};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Gets an argument ready for `take`, and gives its length, or -1.
    safe fn argument(index: usize) -> isize;
    /// The same for a file.
    fn open(name: *const u8, length: usize) -> isize;
    fn take(buffer: *mut u8);
    fn write(name: *const u8, length: usize, bytes: *const u8, count: usize);
    fn print(is_error: bool, text: *const u8, length: usize);
}

/// What `argument` or `open` has just got ready.
fn taken(length: isize) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; usize::try_from(length).or(Err(io::ErrorKind::NotFound))?];
    // SAFETY: the host writes as many bytes as it announced.
    unsafe { take(bytes.as_mut_ptr()) };
    Ok(bytes)
}

struct Node;

impl Console for Node {
    fn print(&mut self, line: &str) -> io::Result<()> {
        // SAFETY: the host only reads the slice, during the call.
        unsafe { print(false, line.as_ptr(), line.len()) };
        Ok(())
    }

    fn warn(&mut self, warning: &str) {
        // SAFETY: the host only reads the slice, during the call.
        unsafe { print(true, warning.as_ptr(), warning.len()) };
    }

    fn read(&mut self, name: &str) -> io::Result<Vec<u8>> {
        // SAFETY: the host only reads the slice, during the call.
        taken(unsafe { open(name.as_ptr(), name.len()) })
    }

    fn write(&mut self, name: &str, bytes: &[u8]) -> io::Result<()> {
        // SAFETY: the host only reads the slices, during the call.
        unsafe { write(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len()) };
        Ok(())
    }
}

fn play() -> Result<(), Box<dyn Error>> {
    let word = |index| Ok::<_, Box<dyn Error>>(String::from_utf8(taken(argument(index))?)?);
    let (brain, scenario, rate) = (word(0)?, word(1)?, word(2)?.parse()?);
    let brain = Brain::load_with(&brain, Node.read(&brain)?, |name| Node.read(name))?;
    let scenario = Scenario::load(&scenario, Node.read(&scenario)?)?.at_rate(rate);
    Ok(scenario.play(&brain, &mut CrowdHost::default(), &mut Node)?)
}

/// Plays the scenario that the host's arguments name, and gives an exit status.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn trace() -> u8 {
    let played = play().inspect_err(|error| Node.warn(&error.to_string()));
    played.is_err().into()
}
