//! The ways to make a [`Brain`].

use std::io;

use super::Brain;
use crate::chart::{Chart, Source};
use crate::diagnostic::Diagnostics;
use crate::frontend::check::{self, files};
use crate::frontend::definition::builder::BrainBuilder;
use crate::frontend::text::decode_text;
use crate::report::Report;

impl Brain {
    /// The size of the largest brain, in bytes, with each file counted as often as it is included.
    /// A host need not read more than one byte past this to have a file refused.
    pub const MAX_FILE_BYTES: usize = files::MAX_FILE_BYTES;

    /// A JSON Schema (draft 7) for brain files, with which editors complete and check them.
    pub const JSON_SCHEMA: &str = include_str!("../../brain.schema.json");

    /// Starts a brain in code. Messages call it `name`.
    ///
    /// ```
    /// use mobmind::{Brain, Crowd};
    ///
    /// let brain = Brain::builder("wolf")
    ///     .var("distance", f32::INFINITY)
    ///     .state("idle", |s| s.go(|t| t.to("chase").when("distance < 150")))
    ///     .state("chase", |s| s.enter("emit(howl)"))
    ///     .build()?;
    ///
    /// let mut wolves = Crowd::new(&brain);
    /// let wolf = wolves.spawn()?;
    /// wolves.set(wolf, "distance", 90.0)?;
    /// wolves.step(1.0 / 60.0)?;
    /// assert!(wolves.agent(wolf)?.is_in("chase"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn builder(name: &str) -> BrainBuilder {
        BrainBuilder::new(name)
    }

    /// Reads the text of a brain file. Messages call it `brain.toml`.
    ///
    /// ```
    /// let brain = mobmind::Brain::from_toml(r#"
    ///     [state.asleep]
    ///     go = [{ to = "awake", on = "noise" }]
    ///     [state.awake]
    /// "#)?;
    /// assert!(brain.state("awake").is_ok());
    /// # Ok::<(), mobmind::Diagnostics>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Lists every fault.
    #[cfg(feature = "toml")]
    pub fn from_toml(text: &str) -> Result<Self, Diagnostics> {
        Self::load("brain.toml", text)
    }

    /// Reads a brain that stands alone in one file: SCXML if `file_name` ends in `.scxml` or
    /// `.xml`, and otherwise TOML. The bytes may be UTF-8 or UTF-16.
    ///
    /// # Errors
    ///
    /// Lists every fault.
    pub fn load(file_name: &str, bytes: impl AsRef<[u8]>) -> Result<Self, Diagnostics> {
        Self::load_with(file_name, bytes, |_| {
            Err(io::Error::other(
                "only one file was supplied; use `Brain::load_with`",
            ))
        })
    }

    /// Reads a brain that may include or extend other files, which `read` supplies.
    ///
    /// `read` is called once for each file, with its name joined to the folder of the file that
    /// names it: `parts/melee.brain.toml` in `res://foes/orc.brain.toml` is asked for as
    /// `res://foes/parts/melee.brain.toml`.
    ///
    /// ```no_run
    /// let file = "foes/orc.brain.toml";
    /// let brain = mobmind::Brain::load_with(file, std::fs::read(file)?, |name| std::fs::read(name))?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// Lists every fault, each in the file that holds it.
    pub fn load_with(
        file_name: &str,
        bytes: impl AsRef<[u8]>,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Self, Diagnostics> {
        Self::read(file_name, bytes.as_ref(), &mut read)
    }

    /// The name and text of the main file, then of each file that it uses. A brain built in code
    /// gives the TOML that means the same.
    pub fn sources(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.chart()
            .sources
            .iter()
            .map(|source| (source.name.as_str(), source.text.as_str()))
    }

    /// Loads a brain again from what [`sources`](Self::sources) gave.
    ///
    /// # Errors
    ///
    /// Lists every fault.
    pub fn from_sources(
        sources: impl IntoIterator<Item = (impl AsRef<str>, impl AsRef<str>)>,
    ) -> Result<Self, Diagnostics> {
        let sources: Vec<_> = sources.into_iter().collect();
        let Some((name, text)) = sources.first() else {
            return Err(Report::single("brain.toml", "", "no file was supplied"));
        };
        Self::load_with(name.as_ref(), text.as_ref(), |wanted| {
            let (_, text) = sources
                .iter()
                .find(|(name, _)| name.as_ref() == wanted)
                .ok_or(io::ErrorKind::NotFound)?;
            Ok(text.as_ref().into())
        })
    }

    fn read(file_name: &str, bytes: &[u8], read: files::Reader<'_>) -> Result<Self, Diagnostics> {
        if bytes.len() > Self::MAX_FILE_BYTES {
            return Err(Report::single(file_name, "", files::too_large()));
        }
        let (name, is_xml) = brain_name(file_name);
        if is_xml {
            #[cfg(feature = "scxml")]
            return Self::compile(crate::frontend::scxml::chart(name, file_name, bytes)?);
            #[cfg(not(feature = "scxml"))]
            return Err(Report::single(
                file_name,
                "",
                "SCXML needs the `scxml` feature of mobmind",
            ));
        }
        let source = Source {
            name: file_name.into(),
            text: decode_text(file_name, bytes)?,
        };
        let mut report = Report::default();
        let top = files::parse(&source.text, 0, &mut report);
        Self::compile(check::chart(name.into(), source, top, read, report)?)
    }

    pub(crate) fn compile(chart: Chart) -> Result<Self, Diagnostics> {
        let file_name = chart.sources[0].name.clone();
        Self::from_chart(chart)
            .map_err(|too_large| Report::single(&file_name, "", too_large.to_string()))
    }
}

/// The file's name without its folder and its endings, and whether those say that it is XML.
fn brain_name(file_name: &str) -> (&str, bool) {
    fn without<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
        let (stem, found) = name.rsplit_once('.')?;
        found.eq_ignore_ascii_case(ending).then_some(stem)
    }
    let base = file_name.rsplit(['/', '\\']).next().unwrap_or(file_name);
    let xml = without(base, "scxml").or_else(|| without(base, "xml"));
    let stem = xml.or_else(|| without(base, "toml")).unwrap_or(base);
    (without(stem, "brain").unwrap_or(stem), xml.is_some())
}

impl BrainBuilder {
    /// Checks the brain.
    ///
    /// # Errors
    ///
    /// Lists every fault, each with the line that it would stand on in a brain file.
    pub fn build(self) -> Result<Brain, Diagnostics> {
        self.build_with(|_| Err(io::Error::other("`build` has no files; use `build_with`")))
    }

    /// Checks a brain that includes or extends files, which `read` supplies by name.
    ///
    /// # Errors
    ///
    /// Lists every fault, in this brain and in those files.
    pub fn build_with(
        self,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Brain, Diagnostics> {
        Brain::compile(self.into_chart(&mut read)?)
    }
}
