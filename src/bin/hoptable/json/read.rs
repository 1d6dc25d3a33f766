//! The fields of a query from a JSON object.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use hoptable::internal::{Fields, Key};
use hoptable::{Error, Result};
use serde::de::{
    DeserializeSeed, Deserializer, Error as _, IgnoredAny, MapAccess, SeqAccess, Visitor,
};
use serde_json::value::RawValue;

/// Adds the members of a query's object to its fields.
#[inline]
pub fn read_query<'a>(text: &'a str, fields: &mut Fields<'a>) -> Result<()> {
    read(text, Members { fields, queries: None }).map_err(|cause| {
        let fault = if cause.is_data() { "bad query" } else { "bad JSON" };
        Error::input(format!("{fault}: {cause}").replace("line 1 ", ""))
    })
}

/// The queries of `{"queries": [object, …]}`. The members beside them are added to `shared`.
#[allow(dead_code, reason = "only the service has such batches")]
pub fn read_batch<'a>(text: &'a str, shared: &mut Fields<'a>) -> Result<Queries<'a>> {
    let mut queries = None;
    read(text, Members { fields: shared, queries: Some(&mut queries) })
        .and_then(|()| queries.ok_or_else(|| serde_json::Error::missing_field("queries")))
        .map_err(|cause| Error::input(format!(r#"a batch is {{"queries": [object, …]}}: {cause}"#)))
}

/// A batch's queries, split into members in one pass. No value is read yet, so a bad query spoils no other.
#[derive(Default)]
pub struct Queries<'a> {
    members: Vec<(Text<'a>, &'a RawValue)>,
    /// The members of each query. `None` is for one that is no object.
    queries: Vec<Option<Range<usize>>>,
}

#[allow(dead_code, reason = "only the service has such batches")]
impl Queries<'_> {
    pub fn count(&self) -> usize {
        self.queries.len()
    }

    /// Adds the members of one query to its fields.
    #[inline]
    pub fn read<'a>(&'a self, index: usize, fields: &mut Fields<'a>) -> Result<()> {
        let bad = |fault: &str| Error::input(format!("bad query: {fault}"));
        let members = self.queries[index].clone().ok_or_else(|| bad("expected an object"))?;
        for (Text(name), raw) in &self.members[members] {
            set_member(fields, name, raw.get()).map_err(|fault| bad(&fault))?;
        }
        Ok(())
    }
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
    queries: Option<&'b mut Option<Queries<'a>>>,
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
                if queries.replace(members.next_value_seed(Queries::default())?).is_some() {
                    return Err(A::Error::duplicate_field("queries"));
                }
                continue;
            }
            let raw = members.next_value::<&RawValue>()?.get();
            set_member(self.fields, &name, raw).map_err(A::Error::custom)?;
        }
        Ok(())
    }
}

impl<'a> DeserializeSeed<'a> for Queries<'a> {
    type Value = Self;

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<Self, D::Error> {
        input.deserialize_seq(self)
    }
}

impl<'a> Visitor<'a> for Queries<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(query) = items.next_element_seed(Item(&mut self.members))? {
            self.queries.push(query);
        }
        Ok(self)
    }
}

/// Takes any item of a list. If that is an object, it adds the members to these and says where.
struct Item<'a, 'b>(&'b mut Vec<(Text<'a>, &'a RawValue)>);

impl<'a> DeserializeSeed<'a> for Item<'a, '_> {
    type Value = Option<Range<usize>>;

    fn deserialize<D: Deserializer<'a>>(self, input: D) -> Result<Self::Value, D::Error> {
        input.deserialize_any(self)
    }
}

/// Defines the methods by which a visitor takes these kinds of value for no object.
macro_rules! no_object {
    ($($visit:ident($($value:ty)?)),*) => {
        $(fn $visit<E>(self $(, _: $value)?) -> Result<Self::Value, E> { Ok(None) })*
    };
}

impl<'a> Visitor<'a> for Item<'a, '_> {
    type Value = Option<Range<usize>>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a query")
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let first = self.0.len();
        while let Some(member) = members.next_entry()? {
            self.0.push(member);
        }
        Ok(Some(first..self.0.len()))
    }

    fn visit_seq<A: SeqAccess<'a>>(self, items: A) -> Result<Self::Value, A::Error> {
        IgnoredAny.visit_seq(items).map(|_| None)
    }

    no_object! { visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64), visit_str(&str) }
}

/// Gives a field the value of a member, which is `raw` JSON. An error is the fault in words.
#[inline]
fn set_member<'a>(fields: &mut Fields<'a>, name: &str, raw: &'a str) -> Result<(), String> {
    match Key::named(name) {
        _ if raw == "null" => {}
        Some(key) => {
            check_type(key, raw)?;
            let text = as_text(key, raw).map_err(|fault| fault.to_string())?;
            fields.set(key, text).map_err(|fault| fault.to_string())?;
        }
        None => fields.set_other(name, |key| as_text(key, raw).unwrap_or_default()),
    }
    Ok(())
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
        // Only a path reads it. Any other query may have a member of its own by that name.
        Key::Closest => return Ok(()),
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
