//! Listing the C header, which `cbindgen` writes in a regular form.

use regex::Regex;

use crate::Result;

/// A line for each constant, type and function. A struct is one line, since its size is promised.
pub fn list(header: &str) -> Result<Vec<String>> {
    let header = Regex::new(r"(?s)/\*.*?\*/|//[^\n]*")?.replace_all(header, "");
    let macros = Regex::new(r"(?m)^#define \w+ .+$")?;
    let mut lines: Vec<String> = macros
        .find_iter(&header)
        .map(|found| found.as_str().to_owned())
        .collect();

    let code = Regex::new(r"(?m)^#.*$")?.replace_all(&header, "");
    let code = code.split_whitespace().collect::<Vec<_>>().join(" ");
    let declarations = Regex::new(r"MOBMIND_\w+ = -?\d+|typedef [^{;]*(\{[^}]*\}[^;]*)?;")?;
    lines.extend(
        declarations
            .find_iter(&code)
            .map(|found| found.as_str().to_owned()),
    );

    // Calls in the bodies of inline functions are not declarations.
    let outside = Regex::new(r"\) \{[^}]*\}")?.replace_all(&code, ");");
    let parameter_name = Regex::new(r"( ?\*+) ?\w+([,)])| \w+([,)])")?;
    for function in Regex::new(r"\w[\w *]*\bmobmind_\w+\([^)]*\)")?.find_iter(&outside) {
        lines.push(
            parameter_name
                .replace_all(function.as_str(), "$1$2$3")
                .into_owned(),
        );
    }
    Ok(lines)
}

#[cfg(test)]
mod tests {
    const HEADER: &str = "enum Kind {\n  MOBMIND_A = 0, /* first */\n};\n\
        typedef struct Value {\n  float number;\n} Value;\n\
        const char *mobmind_get(const Value *value,\n    size_t count);\n\
        static inline Value mobmind_one(void) { return mobmind_make(1); }\n";

    /// The promises that an edit breaks.
    fn broken(from: &str, to: &str) -> Vec<String> {
        assert!(HEADER.contains(from));
        let (mut old, new) = (
            super::list(HEADER).unwrap(),
            super::list(&HEADER.replace(from, to)).unwrap(),
        );
        old.retain(|line| !new.contains(line));
        old
    }

    #[test]
    fn only_a_change_that_would_break_a_program_loses_a_line() {
        assert_eq!(broken("= 0", "= 1"), ["MOBMIND_A = 0"]);
        assert_eq!(
            broken("number;", "number; int more;"),
            ["typedef struct Value { float number; } Value;"]
        );
        assert_eq!(
            broken("size_t", "int"),
            ["const char *mobmind_get(const Value *, size_t)"]
        );
        assert_eq!(
            broken("mobmind_one", "mobmind_two"),
            ["static inline Value mobmind_one(void)"]
        );
        for (from, to) in [
            ("count", "length"),
            ("/* first */", "MOBMIND_B = 1,"),
            ("mobmind_make", "mobmind_new"),
        ] {
            assert!(broken(from, to).is_empty(), "{to}");
        }
    }
}
