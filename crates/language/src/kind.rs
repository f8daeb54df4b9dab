/// What a piece of text is, for its colour or its icon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// From `#` to the end of the line.
    Comment,
    /// A key at the top of the file, such as `vars`.
    Section,
    /// Any other key of the format, such as `go` or `to`.
    Setting,
    /// A state's name.
    State,
    /// A variable, a sense or a shared variable.
    Variable,
    /// A param.
    Param,
    /// A timer.
    Timer,
    /// An event.
    Event,
    /// A cue.
    Cue,
    /// A task.
    Task,
    /// A squad's token.
    Token,
    /// A tag.
    Tag,
    /// A field of a payload, an argument of a task, a reading or a key of `data`.
    Field,
    /// One of a fixed set of names.
    Choice,
    /// A built-in function, action or step.
    Function,
    /// A word of expressions, such as `and` or `true`.
    Keyword,
    /// A number, with its unit.
    Number,
    /// Any other text in quotes, and the quotes.
    Text,
    /// The name of another brain file.
    File,
}

impl Kind {
    /// Its name in lower case, such as `variable`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Comment => "comment",
            Self::Section => "section",
            Self::Setting => "setting",
            Self::State => "state",
            Self::Variable => "variable",
            Self::Param => "param",
            Self::Timer => "timer",
            Self::Event => "event",
            Self::Cue => "cue",
            Self::Task => "task",
            Self::Token => "token",
            Self::Tag => "tag",
            Self::Field => "field",
            Self::Choice => "choice",
            Self::Function => "function",
            Self::Keyword => "keyword",
            Self::Number => "number",
            Self::Text => "text",
            Self::File => "file",
        }
    }

    /// Whether a name of this kind needs no declaration.
    pub(crate) fn is_implicit(self) -> bool {
        matches!(self, Self::Event | Self::Cue | Self::Tag)
    }
}
