//! A table as source code.

pub mod name;

use std::io::{self, Write};

use crate::npy::Dtype;

/// The distances between all squares of a board.
pub struct Matrix {
    pub squares: usize,
    /// Indexed by `from * squares + to`.
    pub entries: Vec<i16>,
    pub dtype: Dtype,
    /// What the entries mean, in lines.
    pub legend: Vec<String>,
}

const ENTRIES_A_LINE: usize = 16;

#[derive(Clone, Copy)]
pub enum Language {
    Rust,
    /// What C and C++ have in common.
    C,
}

pub fn write(
    out: &mut impl Write,
    language: Language,
    name: &str,
    matrix: &Matrix,
) -> io::Result<()> {
    let (squares, bits) = (matrix.squares, matrix.dtype.bits());
    match language {
        Language::Rust => {
            comment(out, "///", &matrix.legend)?;
            writeln!(out, "#[allow(dead_code, non_upper_case_globals)]\n#[rustfmt::skip]")?;
            writeln!(out, "pub static {name}: [[i{bits}; {squares}]; {squares}] = [")?;
            rows(out, ('[', ']'), matrix)?;
            writeln!(out, "];")
        }
        Language::C => {
            comment(out, "//", &matrix.legend)?;
            writeln!(out, "#ifndef HOPTABLE_{name}_INCLUDED\n#define HOPTABLE_{name}_INCLUDED")?;
            writeln!(out, "\n#include <stdint.h>\n")?;
            writeln!(out, "#ifdef __GNUC__\n__attribute__((__unused__))\n#endif")?;
            writeln!(out, "static const int{bits}_t {name}[{squares}][{squares}] = {{")?;
            rows(out, ('{', '}'), matrix)?;
            writeln!(out, "}};\n\n#endif")
        }
    }
}

/// A piece's name is the user's text, so only characters that cannot end or extend a comment pass.
fn comment(out: &mut impl Write, mark: &str, lines: &[String]) -> io::Result<()> {
    let is_inert = |c: char| c.is_ascii_alphanumeric() || " .,:()=*+-".contains(c);
    lines
        .iter()
        .try_for_each(|line| writeln!(out, "{mark} {}", line.replace(|c| !is_inert(c), " ")))
}

fn rows(out: &mut impl Write, (open, close): (char, char), matrix: &Matrix) -> io::Result<()> {
    for row in matrix.entries.chunks(matrix.squares) {
        write!(out, "    {open}")?;
        for (at, moves) in row.iter().enumerate() {
            let gap = match at {
                0 => "",
                _ if at % ENTRIES_A_LINE == 0 => ",\n     ",
                _ => ", ",
            };
            write!(out, "{gap}{moves}")?;
        }
        writeln!(out, "{close},")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    #[test]
    fn text_cannot_leave_or_extend_a_comment() {
        let mut out = Vec::new();
        super::comment(&mut out, "//", &["a\nb\r*/\u{202e}??/\\".to_owned()]).unwrap();
        assert_eq!(String::from_utf8(out).unwrap(), "// a b *      \n");
    }
}
