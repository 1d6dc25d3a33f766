//! `hoptable generate`

use std::path::PathBuf;

use clap::ArgGroup;
use hoptable::internal::{Catalog, Choices, Notation, Settings};
use hoptable::{Baker, Error, Generator, Piece};

use crate::destination::Destination;
use crate::failure::Outcome;
use crate::files::blocked_files;
use crate::map_options::MapOptions;
use crate::options::settings;
use crate::progress;

const EXAMPLES: &str = "\
Examples:
  hoptable generate -o knight.hop
  hoptable generate -o both.hop --piece knight --piece bishop --limit 1000
  hoptable generate -o level.hop --map level.map --piece wazir
  hoptable generate -o level.hop --map level.map --piece king-no-corners --diagonal sqrt2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(group = ArgGroup::new("baked").args(["map", "costs"]).multiple(true).conflicts_with("limit"))]
#[command(mut_arg("diagonal", |arg| arg.requires("baked")))]
pub struct GenerateArgs {
    /// The file to write, or - for standard output; one that exists is replaced atomically
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,

    /// A name from `hoptable pieces`, Betza notation, a leaper A,B, or a list of leaps; may repeat
    /// without --map [default: knight]
    #[arg(long, value_name = "P")]
    piece: Vec<String>,

    /// Use the other player's pieces: forward is toward the last row
    #[arg(long)]
    flip: bool,

    /// The longest side of a board that the tables cover; past 32, a rider's covers only square
    /// boards
    #[arg(long, value_name = "N", default_value_t = 500, allow_negative_numbers = true)]
    limit: u32,

    #[command(flatten)]
    ground: MapOptions,

    #[command(flatten)]
    baking: Baking,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Options for baking, with --map or --costs")]
#[group(requires = "baked", conflicts_with = "limit")]
struct Baking {
    /// More walls to bake: '1,2 2,1', 'b3 c2', '[(1, 2), (2, 1)]' or @FILE; may repeat
    #[arg(long, value_name = "LIST")]
    blocked: Vec<String>,

    /// Count the numeric squares of --blocked from 1
    #[arg(long)]
    one_based: bool,

    /// The squares of --blocked are column,row
    #[arg(long)]
    xy: bool,

    /// Refuse a map that needs more memory than this, in MiB [default: 4096]
    #[arg(long, value_name = "MIB", allow_negative_numbers = true)]
    memory_mib: Option<u64>,

    /// How many threads to use; 0 is one for each core
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    threads: usize,
}

pub fn run(args: GenerateArgs) -> Outcome {
    let notation = Notation { one_based: args.baking.one_based, xy: args.baking.xy };
    let settings = settings(args.flip, notation, &args.baking.blocked)?;
    let mut pieces: Vec<Piece> = Vec::new();
    let bakes = args.ground.files().next().is_some();
    let default = (args.piece.is_empty() && !bakes).then_some("knight");
    for name in args.piece.iter().map(String::as_str).chain(default) {
        let piece = settings.piece(name)?;
        if !pieces.contains(&piece) {
            pieces.push(piece);
        }
    }
    let inputs = args.ground.files().chain(blocked_files(&args.baking.blocked));
    let destination = Destination::new(Some(&args.output), inputs)?;
    destination.check_takes_binary()?;
    let (ground, _) = args.ground.read(&[])?;
    if bakes {
        return bake(ground, pieces, settings, &args.baking, &destination);
    }
    let add = |generator: Generator, piece| generator.table(piece, args.limit);
    let generator = pieces.into_iter().fold(Generator::new(), add);
    match destination {
        Destination::File(path) => {
            Ok(generator.write_with_progress(path, progress::fraction("generating"))?)
        }
        _ => destination.write_all(&generator.generate()?),
    }
}

fn bake(
    ground: Choices,
    mut pieces: Vec<Piece>,
    settings: Settings,
    options: &Baking,
    destination: &Destination<'_>,
) -> Outcome {
    if pieces.len() > 1 {
        let message = "a baked map holds one piece: generate a file for each --piece";
        return Err(Error::input(message).into());
    }
    let choices = Choices { piece: pieces.pop(), ..ground };
    let level = Catalog::new(Vec::new(), settings, choices)?.default_level()?;
    let mut baker = Baker::new(level.piece(), level.map()).threads(options.threads);
    if let Some(costs) = level.costs() {
        baker = baker.costs(costs);
    }
    if let Some(mib) = options.memory_mib {
        baker = baker.memory_limit(mib.saturating_mul(1 << 20));
    }
    match destination {
        Destination::File(path) => {
            Ok(baker.write_with_progress(path, progress::fraction("baking"))?)
        }
        _ => destination.write_all(&baker.bake()?),
    }
}
