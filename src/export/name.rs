//! What an exported array may be called.

use super::source::Language;
use crate::error::{Error, Result};

const RUST_WORDS: &str = "_ Self abstract as async await become box break const continue crate do \
    dyn else enum extern false final fn for gen if impl in let loop macro match mod move mut \
    override priv pub ref return self static struct super trait true try type typeof unsafe \
    unsized use virtual where while yield";

/// The keywords of C and C++, and the names that compilers define before any header.
const C_WORDS: &str = "alignas alignof and and_eq asm auto bitand bitor bool break case catch \
    char class co_await co_return co_yield compl concept const const_cast consteval constexpr \
    constinit continue contract_assert decltype default delete do double dynamic_cast else enum \
    explicit export extern false float for friend goto if inline int long mutable namespace new \
    noexcept not not_eq nullptr operator or or_eq private protected public register \
    reinterpret_cast requires restrict return short signed sizeof static static_assert \
    static_cast struct switch template this thread_local throw true try typedef typeid typename \
    typeof typeof_unqual union unsigned using virtual void volatile while xor xor_eq \
    NULL i386 linux main std unix";

/// Checks that the name is an identifier which the language leaves free.
pub fn check_array_name(name: &str, language: Language) -> Result<()> {
    let is_identifier = name.starts_with(|c: char| !c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let among = |words: &str| words.split(' ').any(|word| word == name);
    let fault = match language {
        _ if !is_identifier => {
            "is not an identifier: use ASCII letters, digits and _, with no digit first"
        }
        Language::RustStatic | Language::RustConst if among(RUST_WORDS) => {
            "is reserved in Rust: choose another"
        }
        Language::C if among(C_WORDS) || belongs_to_c_library(name) => {
            "is reserved in C or C++: choose another"
        }
        _ => return Ok(()),
    };
    Err(Error::input(format!("the name {name:?} {fault}")))
}

/// Whether the name has a form that is kept for the compiler or for `<stdint.h>`.
fn belongs_to_c_library(name: &str) -> bool {
    let types = ["INT", "UINT", "PTRDIFF_", "SIG_ATOMIC_", "SIZE_", "WCHAR_", "WINT_"];
    let is_limit = types.iter().any(|start| name.starts_with(start))
        && ["_MIN", "_MAX", "_WIDTH", "_C"].iter().any(|end| name.ends_with(end));
    is_limit || name.starts_with('_') || name.contains("__") || name.ends_with("_t")
}
