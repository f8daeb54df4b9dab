//! The protocol's nearest colour and icons for each kind of word.

use lsp_types::{CompletionItemKind as Item, SymbolKind as Symbol};
use mobmind_language::Kind;

/// A semantic token's type is its place here. Only standard types, which every theme colours.
pub const KINDS: [(Kind, &str, Item, Symbol); 18] = [
    (Kind::Text, "string", Item::Text, Symbol::String),
    (Kind::Comment, "comment", Item::Text, Symbol::String),
    (Kind::Section, "namespace", Item::Module, Symbol::Namespace),
    (Kind::Setting, "property", Item::Property, Symbol::Property),
    (Kind::State, "class", Item::Class, Symbol::Class),
    (Kind::Variable, "variable", Item::Variable, Symbol::Variable),
    (Kind::Param, "parameter", Item::Constant, Symbol::Constant),
    (Kind::Timer, "struct", Item::Unit, Symbol::Object),
    (Kind::Event, "event", Item::Event, Symbol::Event),
    (Kind::Cue, "macro", Item::Event, Symbol::Event),
    (Kind::Task, "method", Item::Method, Symbol::Method),
    (Kind::Token, "interface", Item::Interface, Symbol::Key),
    (Kind::Tag, "decorator", Item::Value, Symbol::Key),
    (Kind::Field, "typeParameter", Item::Field, Symbol::Field),
    (
        Kind::Choice,
        "enumMember",
        Item::EnumMember,
        Symbol::EnumMember,
    ),
    (Kind::Function, "function", Item::Function, Symbol::Function),
    (Kind::Keyword, "keyword", Item::Keyword, Symbol::Key),
    (Kind::Number, "number", Item::Value, Symbol::Number),
];

/// Any other kind counts as text.
pub fn index(kind: Kind) -> usize {
    KINDS.iter().position(|row| row.0 == kind).unwrap_or(0)
}
