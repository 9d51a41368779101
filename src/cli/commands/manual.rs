//! The commands that describe `hanoi` itself.

use std::io::{self, Write};

use crate::cli::exit::{Done, Status};
use crate::cli::{help, output};

/// What a bare `hanoi` prints.
pub(in crate::cli) fn overview() -> Done {
    output::put(None, help::command().render_help())?;
    Ok(Status::Done)
}

/// Renders into memory first, because clap's generators panic on a closed pipe.
pub(super) fn print() -> Done {
    let mut text = Vec::new();
    render(&mut text).expect("writing to memory succeeds");
    output::put(None, String::from_utf8_lossy(&text))?;
    Ok(Status::Done)
}

/// One page for all: the overview, then a section for each command.
fn render(text: &mut Vec<u8>) -> io::Result<()> {
    let mut cli = help::command().disable_help_subcommand(true);
    cli.build();
    let overview = clap_mangen::Man::new(cli.clone());
    overview.render_title(text)?;
    overview.render_name_section(text)?;
    overview.render_synopsis_section(text)?;
    writeln!(text, "{}", INTRODUCTION.trim_start())?;
    for command in cli.get_subcommands() {
        let page = clap_mangen::Man::new(command.clone());
        let mut body = Vec::new();
        page.render_description_section(&mut body)?;
        page.render_synopsis_section(&mut body)?;
        page.render_options_section(&mut body)?;
        writeln!(text, ".SH \"HANOI {}\"", command.get_name().to_uppercase())?;
        let body = String::from_utf8_lossy(&body).replace(".SH DESCRIPTION\n", "");
        write!(text, "{}", body.replace(".SH ", ".SS "))?;
        let example = command.get_after_help().cloned().unwrap_or_default();
        let example = example.to_string().replace('\\', r"\e").replace('-', r"\-");
        writeln!(text, ".PP\n.nf\n{example}\n.fi")?;
    }
    Ok(())
}

const INTRODUCTION: &str = "
.SH DESCRIPTION
Lists, counts, grades and draws cheapest ways between two arrangements of disks. A state is a peg for
each disk, smallest disk first, such as BAA. Under the default rule three pegs stand in a row, and a
disk moves only to a neighbouring peg. Each command has a section below.
.SH \"EXIT STATUS\"
0 done; 1 the answer is no; 2 bad input or usage; 3 a limit was reached; 4 reading or writing failed.";
