//! A table as source code.

use std::io::{self, Write};

use super::AllPairs;

const ENTRIES_A_LINE: usize = 16;

/// How an array is declared.
#[derive(Clone, Copy)]
pub enum Language {
    /// A `static` in Rust.
    RustStatic,
    /// A `const` in Rust.
    RustConst,
    /// What C and C++ have in common.
    C,
}

/// Writes an array under a name that has been checked.
pub fn write_array(
    out: &mut impl Write,
    language: Language,
    name: &str,
    matrix: &AllPairs,
) -> io::Result<()> {
    let (squares, bits) = (matrix.squares, if matrix.longest() <= i8::MAX.into() { 8 } else { 16 });
    match language {
        Language::RustStatic | Language::RustConst => {
            let (kind, lints) = match language {
                Language::RustConst => ("const", ", clippy::large_const_arrays"),
                _ => ("static", ""),
            };
            comment(out, "///", &matrix.legend)?;
            writeln!(out, "#[allow(dead_code, non_upper_case_globals{lints})]\n#[rustfmt::skip]")?;
            writeln!(out, "pub {kind} {name}: [[i{bits}; {squares}]; {squares}] = [")?;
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

fn rows(out: &mut impl Write, (open, close): (char, char), matrix: &AllPairs) -> io::Result<()> {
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
