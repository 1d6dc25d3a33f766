//! `hoptable completions` and `hoptable man`

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};
use hoptable::internal::NAMED_PIECES;

use crate::destination::Destination;
use crate::failure::Outcome;

const COMPLETIONS_EXAMPLES: &str = "\
Examples:
  source <(hoptable completions bash)
  hoptable completions zsh > ~/.zfunc/_hoptable
  hoptable completions fish > ~/.config/fish/completions/hoptable.fish";

pub const MAN_EXAMPLES: &str = "\
Examples:
  hoptable man | man -l -
  hoptable man > ~/.local/share/man/man1/hoptable.1";

#[derive(clap::Args)]
#[command(after_help = COMPLETIONS_EXAMPLES)]
pub struct CompletionsArgs {
    /// The shell to complete for
    #[arg(ignore_case = true)]
    shell: Shell,
}

pub fn completions(args: CompletionsArgs, program: Command) -> Outcome {
    // Only here is --piece a closed list: the real option also takes notation.
    let offer_pieces = |arg: Arg| match arg.get_long() {
        Some("piece") => {
            let names = NAMED_PIECES.iter().flat_map(|p| [&p.name].into_iter().chain(p.aliases));
            arg.value_parser(PossibleValuesParser::new(names.filter(|name| !name.contains(' '))))
        }
        _ => arg,
    };
    let mut program = program.mut_subcommands(|command| command.mut_args(offer_pieces));
    // clap_complete panics when a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "hoptable", &mut script);
    Destination::Stdout.write_all(&script)
}

/// Prints one page, with a section for each command.
pub fn man(program: Command) -> Outcome {
    let mut program = program.disable_help_subcommand(true);
    program.build();
    Destination::Stdout.write(|out| {
        let page = Man::new(program.clone());
        page.render_title(out)?;
        page.render_name_section(out)?;
        page.render_synopsis_section(out)?;
        page.render_description_section(out)?;
        examples(out, &program)?;
        page.render_options_section(out)?;
        program.get_subcommands().try_for_each(|command| section(out, command))
    })
}

fn section(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    let page = Man::new(command.clone());
    let mut parts = Vec::new();
    page.render_synopsis_section(&mut parts)?;
    page.render_description_section(&mut parts)?;
    page.render_options_section(&mut parts)?;
    writeln!(out, ".SH \"HOPTABLE {}\"", command.get_name().to_uppercase())?;
    out.write_all(String::from_utf8_lossy(&parts).replace("\n.SH ", "\n.SS ").as_bytes())?;
    examples(out, command)
}

/// clap_mangen would run the examples together as one paragraph.
fn examples(out: &mut dyn Write, command: &Command) -> io::Result<()> {
    let text = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let mut roff = Roff::new();
    roff.control("PP", []);
    for line in text.lines() {
        roff.text([roman(line)]).control("br", []);
    }
    roff.to_writer(out)
}
