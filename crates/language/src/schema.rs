//! Reads the library's JSON schema, which says what each table and string of a brain can hold.

use std::sync::LazyLock;

use mobmind::Brain;
use serde_json::Value;

use crate::kind::Kind;

static SCHEMA: LazyLock<Value> =
    LazyLock::new(|| serde_json::from_str(Brain::JSON_SCHEMA).expect("the schema is JSON"));

/// What a string or a key holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Content {
    Phrase(Phrase),
    /// A name of that kind. As a key, and in `one_of`, it is declared.
    Name(Kind),
    Child,
    /// A param or a choice.
    Value,
    /// A choice that is declared elsewhere.
    Chosen,
    /// A param or a variable of the file that the state includes.
    Included(Kind),
}

/// The small languages inside strings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Phrase {
    Expression,
    Action,
    Step,
    Duration,
}

fn content_of(definition: &str) -> Option<Content> {
    Some(match definition {
        "expression" => Content::Phrase(Phrase::Expression),
        "action" => Content::Phrase(Phrase::Action),
        "step" => Content::Phrase(Phrase::Step),
        "duration" => Content::Phrase(Phrase::Duration),
        "file_name" => Content::Name(Kind::File),
        "state_name" => Content::Name(Kind::State),
        "variable_name" | "sense_name" => Content::Name(Kind::Variable),
        "param_name" => Content::Name(Kind::Param),
        "timer_name" => Content::Name(Kind::Timer),
        "event_name" => Content::Name(Kind::Event),
        "cue_name" => Content::Name(Kind::Cue),
        "task_name" => Content::Name(Kind::Task),
        "token_name" => Content::Name(Kind::Token),
        "tag_name" => Content::Name(Kind::Tag),
        "field_name" => Content::Name(Kind::Field),
        "choice_name" => Content::Name(Kind::Choice),
        "child_name" => Content::Child,
        "value_name" => Content::Value,
        "chosen_name" => Content::Chosen,
        "included_param_name" => Content::Included(Kind::Param),
        "included_variable_name" => Content::Included(Kind::Variable),
        _ => return None,
    })
}

/// A part of the schema, with all the alternatives that it refers to.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape(&'static Value);

impl Shape {
    /// Of what the schema does not know.
    pub const UNKNOWN: Self = Self(&Value::Null);

    pub fn top() -> Self {
        Self(&SCHEMA)
    }

    pub fn is_top(self) -> bool {
        std::ptr::eq(self.0, &*SCHEMA)
    }

    fn definition(self) -> Option<&'static str> {
        self.0.get("$ref")?.as_str()?.rsplit('/').next()
    }

    /// The first answer from itself or an alternative, depth first.
    fn find<T>(self, ask: &impl Fn(Self) -> Option<T>) -> Option<T> {
        ask(self).or_else(|| match self.definition() {
            Some(name) => Self(&SCHEMA["definitions"][name]).find(ask),
            None => {
                let parts = self.0.get("anyOf").or_else(|| self.0.get("allOf"))?;
                parts
                    .as_array()?
                    .iter()
                    .find_map(|part| Self(part).find(ask))
            }
        })
    }

    fn keyword(self, keyword: &str) -> Option<&'static Value> {
        self.find(&|shape| shape.0.get(keyword).filter(|value| !value.is_boolean()))
    }

    /// Whether it can be the definition of that name.
    pub fn is(self, definition: &str) -> bool {
        self.find(&|shape| shape.definition().filter(|&name| name == definition))
            .is_some()
    }

    /// Whether it can be of that JSON type.
    pub fn takes(self, json_type: &str) -> bool {
        self.find(&|shape| shape.0.get("type").filter(|&found| found == json_type))
            .is_some()
    }

    pub fn content(self) -> Option<Content> {
        self.find(&|shape| content_of(shape.definition()?))
    }

    /// What its keys name, where the author chooses them.
    pub fn keys(self) -> Option<Self> {
        self.keyword("propertyNames").map(Self)
    }

    pub fn property(self, key: &str) -> Option<Self> {
        self.keyword("properties")?.get(key).map(Self)
    }

    pub fn properties(self) -> impl Iterator<Item = (&'static str, Self)> {
        let properties = self.keyword("properties").and_then(Value::as_object);
        properties
            .into_iter()
            .flatten()
            .map(|(key, shape)| (key.as_str(), Self(shape)))
    }

    /// Of the value under a key that is not a property.
    pub fn other(self) -> Self {
        self.keyword("additionalProperties")
            .map_or(Self::UNKNOWN, Self)
    }

    pub fn item(self) -> Option<Self> {
        self.keyword("items").map(Self)
    }

    pub fn help(self) -> &'static str {
        self.0["description"].as_str().unwrap_or_default()
    }

    /// The strings that it lists as its only values, or as examples.
    pub fn choices(self) -> impl Iterator<Item = &'static str> {
        let listed = self.keyword("enum").or_else(|| self.keyword("examples"));
        listed
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
            .filter_map(Value::as_str)
    }
}
