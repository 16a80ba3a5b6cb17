//! `completions`: the script with which a shell completes commands, flags and names.

use crate::args::Cli;
use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;
use slicescope_api::{Listing, SUITES};
use slicescope_ciphers::Cipher;
use std::collections::BTreeSet;

const NAME: &str = "slicescope";

/// The names that the argument `id` of a command takes. The parser is not told of them, as a
/// request accepts any case, and answers a wrong name with the near ones.
fn names(command: &str, id: &str, listing: &Listing) -> Vec<String> {
    let owned = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
    match id {
        "program" => listing.programs.iter().map(|program| program.name.clone()).collect(),
        "core" => listing.cores.iter().map(|core| core.name.clone()).collect(),
        "board" => listing.boards.iter().map(|board| board.name.clone()).collect(),
        "engine" if command == "ct" => owned(&["portable"]),
        "engine" => listing.engines.clone(),
        "backend" => owned(&["cpu", "wgpu", "cuda", "auto"]),
        "mode" => owned(&["ecb", "ctr"]),
        "suites" => owned(&SUITES),
        "cipher" => {
            let fits = |cipher: &Cipher| command != "search" || matches!(cipher, Cipher::Spn(_));
            Cipher::all().into_iter().filter(fits).map(|cipher| cipher.name().into()).collect()
        }
        _ => Vec::new(),
    }
}

fn grammar(listing: &Listing) -> Command {
    Cli::command().mut_subcommands(|command| {
        let name = command.get_name().to_owned();
        command.mut_args(|arg| match names(&name, arg.get_id().as_str(), listing) {
            _ if arg.get_id() == "include_dirs" => arg.value_hint(ValueHint::DirPath),
            names if names.is_empty() => arg,
            // Without a feature that nothing else needs, clap takes only names that live for ever.
            names => arg.value_parser(PossibleValuesParser::new(
                names.into_iter().map(|name| &*name.leak()),
            )),
        })
    })
}

/// Fills in the script that corrects the generated one.
fn bash_operands(grammar: &Command, listing: &Listing) -> String {
    let flags = |have_names: bool| {
        let args = grammar.get_subcommands().flat_map(Command::get_opts);
        let spellings = |arg: &Arg| {
            [
                arg.get_long().map(|long| format!("--{long}")),
                arg.get_short().map(|short| format!("-{short}")),
            ]
        };
        let chosen = args.filter(|arg| arg.get_possible_values().is_empty() != have_names);
        Vec::from_iter(BTreeSet::from_iter(chosen.flat_map(spellings).flatten())).join(" | ")
    };
    include_str!("operands.bash")
        .replace("FLAGS_WITH_NAMES", &flags(true))
        .replace("FLAGS_WITH_OTHER_VALUES", &flags(false))
        .replace("PROGRAMS", &names("run", "program", listing).join(" "))
        .replace("CIPHERS", &names("encrypt", "cipher", listing).join(" "))
}

/// fish's generator leaves operands out, and fish then offers files.
fn fish_operands(grammar: &Command) -> String {
    let lines = grammar.get_subcommands().flat_map(|command| {
        command.get_positionals().filter_map(move |arg| {
            let values = arg.get_possible_values();
            let names = Vec::from_iter(values.iter().map(|value| value.get_name())).join(" ");
            let mut when = format!("__fish_{NAME}_using_subcommand {}", command.get_name());
            if arg.get_id() != "suites" {
                when += &format!("; and not __fish_seen_subcommand_from {names}");
            }
            let no_files = if arg.get_id() == "program" { "" } else { " -f" };
            (!names.is_empty())
                .then(|| format!("complete -c {NAME} -n \"{when}\"{no_files} -a \"{names}\"\n"))
        })
    });
    lines.collect()
}

pub fn script(shell: Shell) -> String {
    let listing = slicescope_api::list();
    let (mut grammar, mut bytes) = (grammar(&listing), Vec::new());
    clap_complete::generate(shell, &mut grammar, NAME, &mut bytes);
    let script = String::from_utf8_lossy(&bytes).into_owned();
    // A generator gives an operand either names or files, and a program may be both.
    match shell {
        Shell::Bash => script + &bash_operands(&grammar, &listing),
        Shell::Fish => script + &fish_operands(&grammar),
        Shell::Zsh => {
            let programs = names("run", "program", &listing).join(" ");
            let both =
                format!(":{{_alternative \"programs:program:({programs})\" files:file:_files}}");
            // With two colons, no flag would be completed after the first operand.
            script.replace(&format!(":({programs})"), &both).replace("\n'*::", "\n'*:")
        }
        _ => script,
    }
}
