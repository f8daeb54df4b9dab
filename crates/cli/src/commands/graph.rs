use std::io::Write;
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Outcome};
use crate::inputs::Inputs;
use crate::{brains, files};

const EXAMPLES: &str = "\
Examples:
  mobmind graph wolf.brain.toml -o wolf.svg
  mobmind graph wolf.brain.toml --format mermaid
  mobmind graph wolf.brain.toml --format dot | dot -Tpdf > wolf.pdf";

/// Draw a brain's states and transitions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .brain.toml or .scxml file
    brain: PathBuf,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// What to write [default: what the output file's ending says, or else svg]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Svg,
    Mermaid,
    Dot,
}

pub fn run(args: Args) -> Outcome {
    let output = args.output.filter(|path| path != Path::new("-"));
    let format = match args.format {
        Some(format) => format,
        None => output.as_deref().map_or(Ok(Format::Svg), format_of)?,
    };
    let mut inputs = Inputs::default();
    let brain = brains::load_noting(&args.brain, &mut inputs)?;
    let picture = match format {
        Format::Svg => mobmind_graph::svg(&brain),
        Format::Mermaid => mobmind_graph::mermaid(&brain),
        Format::Dot => mobmind_graph::dot(&brain),
    };
    match output {
        Some(path) => {
            inputs
                .guard(&path)
                .map_err(|cause| Failure::misnamed(&path, cause))?;
            files::write(&path, picture.as_bytes(), &inputs)
                .map_err(|cause| Failure::file(&path, cause))
        }
        None => Ok(std::io::stdout().write_all(picture.as_bytes())?),
    }
}

fn format_of(path: &Path) -> Outcome<Format> {
    let ending = path.extension().unwrap_or_default().to_ascii_lowercase();
    match ending.to_str() {
        Some("mmd" | "mermaid") => Ok(Format::Mermaid),
        Some("dot" | "gv") => Ok(Format::Dot),
        Some(other @ ("png" | "jpg" | "jpeg" | "pdf" | "toml" | "scxml")) => Err(Failure::usage(
            format!("cannot draw a .{other} file; name one that ends in .svg, .mmd or .dot"),
        )),
        _ => Ok(Format::Svg),
    }
}
