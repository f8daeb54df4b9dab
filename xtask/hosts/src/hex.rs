//! Bytes as hexadecimal digits.

use mobmind::scenario::HostError;

/// Two small digits for each byte.
pub fn encode(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// The reverse, in either case.
pub fn decode(digits: &str) -> Result<Vec<u8>, HostError> {
    let pairs = digits.as_bytes().chunks(2);
    pairs
        .map(|pair| Ok(u8::from_str_radix(str::from_utf8(pair)?, 16)?))
        .collect()
}
