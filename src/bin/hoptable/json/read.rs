//! The fields of a query from a JSON object.

use std::borrow::Cow;
use std::fmt;

use hoptable::internal::{Fields, Key};
use hoptable::{Error, Result};
use serde::de::{Deserializer, Error as _, MapAccess, Visitor};
use serde_json::value::RawValue;

/// Adds the members of a query's object to its fields.
#[inline]
pub fn read_query<'a>(text: &'a str, fields: &mut Fields<'a>) -> Result<()> {
    read(text, Members { fields, queries: None }).map_err(|cause| {
        let fault = if cause.is_data() { "bad query" } else { "bad JSON" };
        Error::input(format!("{fault}: {cause}").replace("line 1 ", ""))
    })
}

/// The objects of `{"queries": [object, …]}`, unread so that a bad one spoils no other. The members
/// beside them are added to `shared`.
#[allow(dead_code, reason = "only the service has such batches")]
pub fn read_batch<'a>(text: &'a str, shared: &mut Fields<'a>) -> Result<Vec<&'a RawValue>> {
    let mut queries = None;
    read(text, Members { fields: shared, queries: Some(&mut queries) })
        .and_then(|()| queries.ok_or_else(|| serde_json::Error::missing_field("queries")))
        .map_err(|cause| Error::input(format!(r#"a batch is {{"queries": [object, …]}}: {cause}"#)))
}

#[inline]
fn read<'a>(text: &'a str, members: Members<'a, '_>) -> serde_json::Result<()> {
    let mut input = serde_json::Deserializer::from_str(text);
    input.deserialize_map(members)?;
    input.end()
}

/// Where the members of an object go.
struct Members<'a, 'b> {
    fields: &'b mut Fields<'a>,
    /// For a batch only.
    queries: Option<&'b mut Option<Vec<&'a RawValue>>>,
}

/// A string that is copied only if it has escapes.
#[derive(serde::Deserialize)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Visitor<'a> for Members<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut members: A) -> Result<(), A::Error> {
        while let Some(Text(name)) = members.next_key()? {
            if let Some(queries) = self.queries.as_mut().filter(|_| name == "queries") {
                if queries.replace(members.next_value()?).is_some() {
                    return Err(A::Error::duplicate_field("queries"));
                }
                continue;
            }
            let raw = members.next_value::<&RawValue>()?.get();
            match Key::named(&name) {
                _ if raw == "null" => {}
                Some(key) => {
                    check_type(key, raw).map_err(A::Error::custom)?;
                    let text = as_text(key, raw).map_err(A::Error::custom)?;
                    self.fields.set(key, text).map_err(A::Error::custom)?;
                }
                None => self.fields.set_other(&name, |key| as_text(key, raw).unwrap_or_default()),
            }
        }
        Ok(())
    }
}

/// Refuses a value of a type that the field never has, whose text might yet read as one.
#[inline]
fn check_type(key: Key, raw: &str) -> Result<(), String> {
    let takes_no_list = matches!(key, Key::Map | Key::Diagonal | Key::MaxMoves | Key::MaxCost);
    let found = match raw.as_bytes() {
        b"true" | b"false" => raw,
        [b'{', ..] => "an object",
        [b'[', ..] if takes_no_list => "a list",
        [b'[', inside @ .., b']'] if key == Key::Board && inside.trim_ascii().is_empty() => raw,
        _ => return Ok(()),
    };
    let expected = match key {
        Key::From | Key::To => r#"a square, such as [0, 0] or "a1""#,
        Key::Piece | Key::Map => "a name",
        Key::Board => "a side, or rows and columns",
        Key::Blocked => "a list of squares",
        Key::Diagonal => r#"the cost of a diagonal step, such as 1.5 or "sqrt2""#,
        Key::Costs => "a list of rows",
        Key::MaxMoves | Key::MaxCost => "a number",
    };
    Err(format!("'{}' is {expected}, not {found}", key.name()))
}

/// A member's value as the command line would have it: `["a1", "b2"]` is the list `[a1, b2]`.
#[inline]
fn as_text(key: Key, raw: &str) -> serde_json::Result<Cow<'_, str>> {
    Ok(match raw.as_bytes() {
        [b'"', ..] => serde_json::from_str::<Text<'_>>(raw)?.0,
        [b'[', .., b']'] if key == Key::Board => raw[1..raw.len() - 1].replace(',', "x").into(),
        bytes if bytes.contains(&b'"') => raw.replace('"', "").into(),
        _ => raw.into(),
    })
}
