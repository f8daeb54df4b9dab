//! An agent's standing with its squad.

use super::{Agent, Slots};
use crate::brain::{Layout, Offset};
use crate::value::Symbol;

/// What passes between an agent and its squad about one token.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Claim {
    pub standing: Standing,
    pub reply: Reply,
    /// The squad's number for a token that is granted or held. Zero if the squad did not issue it.
    pub serial: u32,
    /// Its place in line since it was first refused; zero if it has none.
    pub place: u32,
}

/// The numbers are part of the formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Standing {
    #[default]
    None = 0,
    Refused = 1,
    Granted = 2,
    Held = 3,
}

/// What the agent has done since the squad last wrote. The numbers are part of the formats.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reply {
    #[default]
    None = 0,
    /// It has had a step, and did not ask.
    Passed = 1,
    Asked = 2,
}

impl Claim {
    /// Any bytes make some claim.
    pub fn from_bytes(bytes: [u8; Layout::CLAIM_SIZE]) -> Self {
        const STANDINGS: [Standing; 4] = [
            Standing::None,
            Standing::Refused,
            Standing::Granted,
            Standing::Held,
        ];
        const REPLIES: [Reply; 3] = [Reply::None, Reply::Passed, Reply::Asked];
        Self {
            standing: STANDINGS
                .get(usize::from(bytes[0]))
                .copied()
                .unwrap_or_default(),
            reply: REPLIES
                .get(usize::from(bytes[1]))
                .copied()
                .unwrap_or_default(),
            serial: bytes.word(2),
            place: bytes.word(6),
        }
    }

    pub fn to_bytes(self) -> [u8; Layout::CLAIM_SIZE] {
        let mut bytes = [0; Layout::CLAIM_SIZE];
        bytes.write(0, [self.standing as u8, self.reply as u8]);
        bytes.write(2, self.serial.to_le_bytes());
        bytes.write(6, self.place.to_le_bytes());
        bytes
    }

    pub fn store(self, record: &mut [u8], slot: Offset) {
        record.write(slot, self.to_bytes());
    }

    /// Whether the squad must look at it.
    pub fn is_open(self) -> bool {
        self.standing != Standing::None || self.reply == Reply::Asked
    }

    /// The squad has answered, and the agent has not had a step since.
    pub fn is_unread(self) -> bool {
        matches!(self.standing, Standing::Refused | Standing::Granted) && self.reply == Reply::None
    }
}

impl<'a> Agent<'a> {
    #[inline]
    pub(crate) fn claim(&self, token: usize) -> Claim {
        Claim::from_bytes(self.record.read(self.layout().tokens[token].claim))
    }

    pub(crate) fn claims(&self) -> impl Iterator<Item = Claim> + use<'a> {
        let agent = *self;
        (0..self.layout().tokens.len()).map(move |token| agent.claim(token))
    }

    #[inline]
    pub(crate) fn squad_symbol(&self) -> Option<Symbol> {
        self.board.tuning.as_ref()?.squad(self.id.row())
    }

    /// The name of its squad.
    pub fn squad(&self) -> Option<&'static str> {
        self.squad_symbol().map(Symbol::as_str)
    }

    /// The names of the tokens that it holds.
    pub fn tokens(&self) -> impl Iterator<Item = &'static str> + use<'a> {
        let all = self.claims().zip(&self.chart().tokens);
        all.filter(|(claim, _)| claim.standing == Standing::Held)
            .map(|(_, token)| token.name.as_str())
    }
}
