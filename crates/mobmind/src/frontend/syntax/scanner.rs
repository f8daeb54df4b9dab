//! Steps through the words and signs of an expression or an action.

use super::Written;
use super::characters::is_name_char;

/// Always rests on something other than white space.
pub(super) struct Scanner<'a> {
    pub source: Written<'a>,
    /// Where the next token starts.
    pub at: usize,
    /// Where the last token ended.
    pub end: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(source: Written<'a>) -> Self {
        let mut scanner = Self {
            source,
            at: 0,
            end: 0,
        };
        scanner.take(0);
        scanner
    }

    pub fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    pub fn take(&mut self, bytes: usize) -> Written<'a> {
        let taken = self.peek(bytes);
        self.end = self.at + bytes;
        self.at = self.source.text.len() - self.source.text[self.end..].trim_start().len();
        taken
    }

    pub fn peek(&self, bytes: usize) -> Written<'a> {
        self.source.part(self.at..self.at + bytes)
    }

    /// Takes `sign` if it comes next.
    pub fn eat(&mut self, sign: &str) -> bool {
        let found = self.rest().starts_with(sign);
        if found {
            self.take(sign.len());
        }
        found
    }

    /// The name that comes next; empty if none does.
    pub fn word(&self) -> &'a str {
        self.run(is_name_char)
    }

    /// Takes `name =` if it comes next, and gives the name.
    pub fn assigned_name(&mut self) -> Option<Written<'a>> {
        let length = self.word().len();
        let after = self.rest()[length..].trim_start();
        (length > 0 && after.starts_with('=') && !after.starts_with("==")).then(|| {
            let name = self.take(length);
            self.take(1);
            name
        })
    }

    /// The dotted path that comes next; empty if none does.
    pub fn path(&self) -> &'a str {
        self.run(|c| c == '.' || is_name_char(c))
    }

    fn run(&self, belongs: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        &rest[..rest.find(|c| !belongs(c)).unwrap_or(rest.len())]
    }
}

/// The length of the decimal number, without a sign, that `text` starts with; zero if none.
pub(super) fn number_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let digits = |from: usize| {
        bytes[from..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let whole = digits(0);
    let mut length = whole;
    if bytes.get(whole) == Some(&b'.') && whole + digits(whole + 1) > 0 {
        length += 1 + digits(whole + 1);
    }
    if length > 0 && matches!(bytes.get(length), Some(b'e' | b'E')) {
        let exponent = length + 1 + usize::from(matches!(bytes.get(length + 1), Some(b'+' | b'-')));
        if digits(exponent) > 0 {
            length = exponent + digits(exponent);
        }
    }
    length
}
