//! A shortcut through the commonest batches, several times as fast as a full JSON parser.
//!
//! It knows only objects whose members are whole numbers, pairs of them, and strings without
//! escapes. At anything else it gives up, and serde_json reads the whole body.

use hoptable::Square;
use hoptable::internal::leading_digits;

use crate::fields::Fields;

pub enum Scanned<'a, 'b> {
    /// The query before it with another start and target, and the text of its object.
    Again([Square; 2], &'a str),
    Other(&'b Fields<'a>),
}

/// The text of an object around the four numbers of its start and target.
type Template<'a> = [&'a [u8]; 5];

struct Scanner<'a> {
    text: &'a str,
    at: usize,
}

/// Passes each query of `{"queries": [object, …]}` to `each`, until that says to stop. `None` if
/// it stopped or the body is not that simple, which may show only after some queries were passed.
pub fn queries<'a>(
    text: &'a str,
    mut each: impl FnMut(Scanned<'a, '_>) -> Option<()>,
) -> Option<()> {
    let mut scanner = Scanner { text, at: 0 };
    scanner.expect(b'{')?;
    (scanner.string()? == "queries").then_some(())?;
    scanner.expect(b':')?;
    scanner.expect(b'[')?;
    let mut last: Option<Template<'a>> = None;
    loop {
        scanner.peek()?;
        let start = scanner.at;
        if let Some(ends) = last.as_ref().and_then(|template| scanner.repeat(template)) {
            each(Scanned::Again(ends, text.get(start..scanner.at)?))?;
        } else {
            scanner.at = start;
            let mut fields = Fields::default();
            last = scanner.object(&mut fields)?;
            each(Scanned::Other(&fields))?;
        }
        if scanner.expect(b',').is_none() {
            break;
        }
    }
    scanner.expect(b']')?;
    scanner.expect(b'}')?;
    scanner.peek().is_none().then_some(())
}

impl<'a> Scanner<'a> {
    #[inline(always)]
    fn skip(&mut self, wanted: impl Fn(u8) -> bool) {
        while self.text.as_bytes().get(self.at).is_some_and(|&byte| wanted(byte)) {
            self.at += 1;
        }
    }

    #[inline(always)]
    fn peek(&mut self) -> Option<u8> {
        self.skip(|byte| matches!(byte, b' ' | b'\n' | b'\r' | b'\t'));
        self.text.as_bytes().get(self.at).copied()
    }

    #[inline(always)]
    fn expect(&mut self, byte: u8) -> Option<()> {
        (self.text.as_bytes().get(self.at) == Some(&byte) || self.peek()? == byte)
            .then(|| self.at += 1)
    }

    #[inline(always)]
    fn string(&mut self) -> Option<&'a str> {
        self.expect(b'"')?;
        let start = self.at;
        self.skip(|byte| byte >= b' ' && byte != b'"' && byte != b'\\');
        (self.text.as_bytes().get(self.at) == Some(&b'"')).then(|| self.at += 1)?;
        self.text.get(start..self.at - 1)
    }

    #[inline(always)]
    fn number(&mut self) -> Option<()> {
        let (first, start) = (self.peek()?, self.at);
        self.skip(|byte| byte.is_ascii_digit());
        // JSON has no leading zeros.
        (self.at > start && (first != b'0' || self.at == start + 1)).then_some(())
    }

    #[inline(always)]
    fn repeat(&mut self, template: &Template<'_>) -> Option<[Square; 2]> {
        let mut numbers = [0; 4];
        for (index, gap) in template.iter().enumerate() {
            let found = self.text.as_bytes().get(self.at..self.at + gap.len())?;
            (found.iter().zip(*gap).fold(0, |differs, (a, b)| differs | a ^ b) == 0)
                .then_some(())?;
            self.at += gap.len();
            if let Some(number) = numbers.get_mut(index) {
                let (value, digits) =
                    leading_digits(*self.text.as_bytes().get(self.at..)?.first_chunk()?)?;
                (digits == 1 || self.text.as_bytes()[self.at] != b'0').then_some(())?;
                (*number, self.at) = (value, self.at + digits);
            }
        }
        let [a, b, c, d] = numbers;
        Some([Square::new(a, b), Square::new(c, d)])
    }

    /// Reads an object, and gives its template if it has one.
    fn object(&mut self, fields: &mut Fields<'a>) -> Option<Option<Template<'a>>> {
        let (mut template, mut numbers, mut gap): (Template<'a>, _, _) =
            (Default::default(), 0, self.at);
        self.expect(b'{')?;
        loop {
            let name = self.string()?;
            self.expect(b':')?;
            let (first, start) = (self.peek()?, self.at);
            let value = match first {
                b'"' => self.string()?,
                b'[' if name == "from" || name == "to" => {
                    self.at += 1;
                    let is_in_order =
                        (name, numbers) == ("from", 0) || (name, numbers) == ("to", 2);
                    for after in *b",]" {
                        self.peek()?;
                        let before = self.text.as_bytes().get(gap..self.at)?;
                        self.number()?;
                        if is_in_order {
                            (template[numbers], numbers, gap) = (before, numbers + 1, self.at);
                        }
                        self.expect(after)?;
                    }
                    self.text.get(start..self.at)?
                }
                _ => self.number().and_then(|()| self.text.get(start..self.at))?,
            };
            if fields.slot(name).is_some_and(|slot| slot.replace(value.into()).is_some()) {
                return None;
            }
            if self.expect(b',').is_none() {
                self.expect(b'}')?;
                template[4] = self.text.as_bytes().get(gap..self.at)?;
                return Some((numbers == 4).then_some(template));
            }
        }
    }
}

#[test]
fn the_shortcut_agrees_with_the_full_parser() {
    use crate::fields::NAMES;
    let texts = |fields: &Fields<'_>| NAMES.map(|name| fields.get(name).map(str::to_owned));
    let query = r#"{"from": [0, 10], "to":[7,7], "id": 7, "Board":500, "piece": "é"}"#;
    let (mut rng, mut taken, mut again) = (fastrand::Rng::with_seed(1), 0, 0);
    for _ in 0..50_000 {
        let mut bytes = query.as_bytes().to_vec();
        let (at, byte) = (rng.usize(..bytes.len()), rng.choice(*b" \t\"\\,:[]{}01-.ato").unwrap());
        if rng.bool() {
            bytes[at] = byte
        } else {
            bytes.insert(at, byte)
        }
        let Ok(object) = String::from_utf8(bytes) else { continue };
        let mut found = Vec::new();
        let collect = |scanned: Scanned<'_, '_>| {
            found.push(match scanned {
                Scanned::Other(fields) => texts(fields),
                Scanned::Again(ends, text) => {
                    let fields = Fields::from_json(text).unwrap();
                    assert_eq!(
                        ends,
                        ["from", "to"].map(|end| fields.get(end).unwrap().parse().unwrap())
                    );
                    assert_eq!(texts(&fields)[2..], texts(&Fields::from_json(query).unwrap())[2..]);
                    again += 1;
                    texts(&fields)
                }
            });
            Some(())
        };
        if queries(&format!("{{\"queries\": [{query}, {object}]}}"), collect).is_some() {
            assert_eq!(found[1..], [texts(&Fields::from_json(&object).unwrap())], "{object}");
            taken += 1;
        }
    }
    assert!(taken > 5_000 && again > 100, "the shortcut took only {taken} bodies");
}
