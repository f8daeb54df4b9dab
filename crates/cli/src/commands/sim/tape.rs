//! Writing a recording as it grows, so that a run that is interrupted leaves one.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use mobmind::{Crowd, RecordOptions};
use mobmind_worlds::{Kind, World};

use super::clock;
use crate::failure::{Failure, Outcome};
use crate::files::MEGABYTE;
use crate::output::warn;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Record one kind of enemy, for `mobmind inspect`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// The kind to record, such as boss [default: the one that --brain replaces]
    #[arg(long, value_name = "KIND", requires = "record")]
    record_kind: Option<String>,
    /// End the recording before it passes this many MiB
    #[arg(long, value_name = "MIB", requires = "record", value_parser = clap::value_parser!(u32).range(1..))]
    record_limit: Option<u32>,
}

pub struct Tape {
    path: PathBuf,
    file: File,
    kind: Kind,
    /// The step at which the recording became full.
    full_at: Option<u64>,
}

impl Tape {
    pub fn start(args: &Args, world: &mut dyn World) -> Outcome<Option<Self>> {
        let Some(path) = args.record.clone() else {
            return Ok(None);
        };
        let kind = choose_kind(args.record_kind.as_deref(), world.kinds())?;
        let file = File::create(&path).map_err(|cause| Failure::file(&path, cause))?;
        let mut options = RecordOptions::default().first_step(world.steps());
        if let Some(limit) = args.record_limit {
            options = options.max_bytes(u64::from(limit) * MEGABYTE);
        }
        crowd(world, kind).start_recording(options);
        Ok(Some(Self {
            path,
            file,
            kind,
            full_at: None,
        }))
    }

    pub fn write(&mut self, world: &mut dyn World) -> Outcome {
        if !crowd(world, self.kind).is_recording() {
            self.full_at.get_or_insert(world.steps());
        }
        self.append(&crowd(world, self.kind).take_recording())
    }

    pub fn finish(mut self, world: &mut dyn World) -> Outcome {
        self.write(world)?;
        if let Some(step) = self.full_at {
            let (path, time) = (self.path.display(), clock(step));
            warn(format!(
                "{path}: the recording reached its limit at {time}, and ends there"
            ));
        }
        self.append(&crowd(world, self.kind).stop_recording())
    }

    fn append(&mut self, bytes: &[u8]) -> Outcome {
        (self.file.write_all(bytes)).map_err(|cause| Failure::file(&self.path, cause))
    }
}

fn choose_kind(name: Option<&str>, kinds: &[Kind]) -> Outcome<Kind> {
    let name = name.unwrap_or(kinds[0].name());
    let found = kinds.iter().copied().find(|kind| kind.name() == name);
    found.ok_or_else(|| {
        let names: Vec<&str> = kinds.iter().map(|kind| kind.name()).collect();
        Failure::usage(format!(
            "this world has no `{name}` to record; it has {}",
            names.join(", ")
        ))
    })
}

fn crowd(world: &mut dyn World, kind: Kind) -> &mut Crowd {
    world
        .crowd_mut(kind)
        .expect("a world has a crowd for each of its kinds")
}
