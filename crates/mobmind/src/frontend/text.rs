//! Turns a file's bytes into text, however an editor saved it.

use crate::diagnostic::Diagnostics;
use crate::report::Report;

/// Decodes a brain or a scenario: UTF-8 or UTF-16, with or without a byte-order mark, or UTF-32
/// with one. Every line ending becomes `\n`.
///
/// ```
/// let text = mobmind::decode_text("a.scenario", b"\xef\xbb\xbfstep 3\r\n")?;
/// assert_eq!(text, "step 3\n");
/// # Ok::<(), mobmind::Diagnostics>(())
/// ```
///
/// # Errors
///
/// Names the place of the first bytes that are none of these.
pub fn decode_text(file_name: &str, bytes: &[u8]) -> Result<String, Diagnostics> {
    decode(bytes).map_err(|readable| Report::single(file_name, &readable, NOT_TEXT))
}

pub(crate) const NOT_TEXT: &str =
    "the bytes here are not valid UTF-8 or UTF-16 text; save the file as UTF-8";

/// The text, or as much of it as comes before the first bad bytes.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, String> {
    let decoded = match bytes {
        [0xff, 0xfe, 0, 0, rest @ ..] => utf32(rest, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, rest @ ..] => utf32(rest, u32::from_be_bytes),
        // Without a mark, the zero half of an opening ASCII character gives UTF-16 away.
        [0xff, 0xfe, ..] | [1..0x80, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..0x80, ..] => utf16(bytes, u16::from_be_bytes),
        _ => match bytes.utf8_chunks().next() {
            Some(chunk) if chunk.invalid().is_empty() => Ok(chunk.valid().into()),
            Some(chunk) => Err(chunk.valid().into()),
            None => Ok(String::new()),
        },
    };
    decoded.map(tidy).map_err(tidy)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, String> {
    let (units, odd) = bytes.as_chunks();
    let characters = char::decode_utf16(units.iter().copied().map(unit));
    gather(characters.map(Result::ok), odd)
}

fn utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Result<String, String> {
    let (units, odd) = bytes.as_chunks();
    gather(units.iter().copied().map(unit).map(char::from_u32), odd)
}

fn gather(
    characters: impl Iterator<Item = Option<char>>,
    left_over: &[u8],
) -> Result<String, String> {
    let mut text = String::new();
    for character in characters {
        match character {
            Some(character) => text.push(character),
            None => return Err(text),
        }
    }
    if left_over.is_empty() {
        Ok(text)
    } else {
        Err(text)
    }
}

fn tidy(text: String) -> String {
    // DOS tools end a file with Ctrl-Z.
    let text = text
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    }
}
