//! Reading a value as a scenario or a trace writes it.

use super::{Domain, Value, ValueType};

impl Domain {
    /// Reads a value of this type. One of another type, or out of range, may come back for
    /// [`accept`](Self::accept) to refuse. An error is advice on how to write it.
    pub fn parse(&self, text: &str) -> Result<Value, &'static str> {
        const POINT: &str = "write a point as `10,20,0`, or `none`";
        let is_none = text.eq_ignore_ascii_case("none");
        let digits = without_underscores(text);
        match self.kind {
            ValueType::Number | ValueType::Flag => parse_untyped(text),
            ValueType::Int => digits
                .parse()
                .map(Value::Int)
                .or_else(|_| parse_untyped(text)),
            ValueType::Choice => Ok(Value::choice(text)),
            ValueType::Text => Ok(Value::text(text)),
            ValueType::Entity | ValueType::Point | ValueType::Place if is_none => Ok(Value::None),
            ValueType::Point => point(text).ok_or(POINT),
            ValueType::Place if text.contains(',') => point(text).ok_or(POINT),
            ValueType::Entity | ValueType::Place => digits.parse().map(Value::Entity).map_err(
                |_| "write an entity as a whole number from 0 to 18446744073709551615, or `none`",
            ),
        }
    }
}

/// Two numbers are a point whose z is zero.
fn point(text: &str) -> Option<Value> {
    let numbers = text
        .split(',')
        .map(|part| parse_untyped(part.trim()).ok()?.as_number());
    match numbers.collect::<Option<Vec<f32>>>()?[..] {
        [x, y] => Some(Value::Point([x, y, 0.0])),
        [x, y, z] => Some(Value::Point([x, y, z])),
        _ => None,
    }
}

/// Reads a number or a flag.
pub(crate) fn parse_untyped(text: &str) -> Result<Value, &'static str> {
    if let Ok(flag) = text.to_ascii_lowercase().parse::<bool>() {
        return Ok(Value::Flag(flag));
    }
    let has_digits = text.contains(|letter: char| letter.is_ascii_digit());
    // A brain file's numbers are read as 64 bits and then rounded, and these must agree with them.
    match without_underscores(text)
        .parse::<f64>()
        .map(|number| number as f32)
    {
        Ok(number) if number.is_infinite() && has_digits => Err("it is too large for 32 bits"),
        Ok(number) if !number.is_nan() => Ok(Value::Number(number)),
        _ if has_digits && text.contains(',') => Err("write numbers with a point and no commas"),
        _ => Err("write a number, `inf`, `true` or `false`"),
    }
}

/// Digits may be grouped as in a brain file: `1_000`.
pub(crate) fn without_underscores(word: &str) -> String {
    match word.split('_').any(str::is_empty) {
        true => word.to_owned(),
        false => word.replace('_', ""),
    }
}
