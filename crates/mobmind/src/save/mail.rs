//! The letters that agents have left for their squads, as bytes.

use crate::chart::expr::Operator;
use crate::ids::AgentId;
use crate::rules::{Letter, Subject};
use crate::value::Symbol;
use crate::wire::{Decoded, Put, Reader};

/// The order is part of the format.
const SUBJECTS: [Subject; 10] = [
    Subject::Tell,
    Subject::Field,
    Subject::Write(None),
    Subject::Write(Some(Operator::Add)),
    Subject::Write(Some(Operator::Subtract)),
    Subject::Write(Some(Operator::Multiply)),
    Subject::Write(Some(Operator::Divide)),
    Subject::Write(Some(Operator::Remainder)),
    Subject::Write(Some(Operator::Min)),
    Subject::Write(Some(Operator::Max)),
];

/// Writes nothing if there are none.
pub(super) fn write(mail: &[Letter], out: &mut Vec<u8>) {
    for letter in mail {
        out.put_integer(letter.sender.to_bits());
        out.put_text(letter.squad.as_str());
        out.put_index(
            SUBJECTS
                .iter()
                .take_while(|&&other| other != letter.subject)
                .count(),
        );
        out.put_text(letter.name.as_str());
        out.put_typed_value(letter.value);
    }
}

/// Reads to the end.
pub(super) fn read(reader: &mut Reader<'_>) -> Decoded<Vec<Letter>> {
    let mut mail = Vec::new();
    while !reader.is_empty() {
        mail.push(Letter {
            sender: AgentId::from_bits(reader.integer()?),
            squad: Symbol::new(reader.text()?),
            subject: SUBJECTS[reader.index(SUBJECTS.len())?],
            name: Symbol::new(reader.text()?),
            value: reader.typed_value()?,
        });
    }
    Ok(mail)
}
