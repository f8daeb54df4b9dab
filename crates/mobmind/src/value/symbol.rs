//! Interned text, which keeps a [`Value`](super::Value) small and `Copy`.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::{PoisonError, RwLock};

/// The name of a choice, or a text constant. Each distinct text is stored once, for as long as the
/// process runs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symbol(pub(super) u32);

struct Interner {
    texts: Vec<&'static str>,
    symbols: BTreeMap<&'static str, Symbol>,
}

static INTERNER: RwLock<Interner> = RwLock::new(Interner {
    texts: Vec::new(),
    symbols: BTreeMap::new(),
});

impl Symbol {
    /// The symbol for a text.
    pub fn new(text: &str) -> Self {
        let mut interner = INTERNER.write().unwrap_or_else(PoisonError::into_inner);
        if let Some(&known) = interner.symbols.get(text) {
            return known;
        }
        let (text, symbol) = (
            &*String::from(text).leak(),
            Self(interner.texts.len() as u32),
        );
        interner.texts.push(text);
        interner.symbols.insert(text, symbol);
        symbol
    }

    /// Its text.
    pub fn as_str(self) -> &'static str {
        INTERNER
            .read()
            .unwrap_or_else(PoisonError::into_inner)
            .texts[self.0 as usize]
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl fmt::Debug for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}
