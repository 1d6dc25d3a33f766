//! The named fields of a query, from a JSON object or a query string.

use std::borrow::Cow;
use std::fmt;

use hoptable::Result;
use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::query::{Request, bad};

pub const NAMES: [&str; 7] = ["from", "to", "piece", "board", "blocked", "map", "max_moves"];

/// Each field as text that the parsers of the command line read.
#[derive(Default)]
pub struct Fields<'a>([Option<Cow<'a, str>>; NAMES.len()]);

impl<'a> Fields<'a> {
    /// Members with other names are ignored, so that a query may carry an id.
    pub fn from_json(text: &'a str) -> Result<Self> {
        serde_json::from_str(text)
            .map_err(|cause| bad(format!("bad JSON: {cause}").replace("line 1 ", "")))
    }

    /// Where the field of this name, in any letter case, is kept.
    #[inline(always)]
    pub fn slot(&mut self, name: &str) -> Option<&mut Option<Cow<'a, str>>> {
        Some(
            &mut self.0[NAMES
                .iter()
                .position(|&known| known == name)
                .or_else(|| NAMES.iter().position(|known| known.eq_ignore_ascii_case(name)))?],
        )
    }

    #[inline(always)]
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0[NAMES.iter().position(|&known| known == name)?].as_deref()
    }

    /// The query from a start to a target.
    pub fn between(&self) -> Result<Request> {
        Request::from_fields(&["from", "to"], |name| self.get(name).map(Cow::from))
    }
}

impl<'a> Deserialize<'a> for Fields<'a> {
    fn deserialize<D: Deserializer<'a>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Self::default())
    }
}

#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Fields<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with a query")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<Self, A::Error> {
        while let Some((Text(name), value)) = members.next_entry::<Text<'_>, &RawValue>()? {
            let (Some(slot), raw) = (self.slot(&name), value.get()) else { continue };
            if slot.is_some() {
                return Err(serde::de::Error::custom(format_args!("'{name}' is given twice")));
            }
            *slot = match raw.as_bytes() {
                b"null" => None,
                [b'"', ..] => {
                    Some(serde_json::from_str::<Text<'_>>(raw).map_err(serde::de::Error::custom)?.0)
                }
                [b'[', .., b']'] if name.eq_ignore_ascii_case("board") => {
                    Some(raw[1..raw.len() - 1].replace(',', "x").into())
                }
                bytes if bytes.contains(&b'"') => Some(raw.replace('"', "").into()),
                _ => Some(raw.into()),
            };
        }
        Ok(self)
    }
}
