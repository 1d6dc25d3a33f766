//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use axum::extract::Request as Http;
use axum::http::StatusCode;
use hoptable::{Answer, Error, Square};
use serde_json::value::RawValue;

use super::catalog::{Catalog, Resolvers};
use super::queries::{Covered, Kind, Query, body};
use super::reply::{Refusal, Reply, json_reply};
use super::scan::Scanned;
use super::workers::Deadline;
use super::{Service, scan};
use crate::fields::Fields;
use crate::json;
use crate::query::bad;

#[derive(serde::Deserialize)]
struct Batch<'a> {
    /// Raw, so that one bad query spoils no other.
    #[serde(borrow)]
    queries: Vec<&'a RawValue>,
}

/// The response so far, and the queries whose answers are still to go in, with their places.
struct Results {
    out: Vec<u8>,
    gaps: Vec<(usize, Query)>,
    count: usize,
    /// What the last query was about, if a table answered it.
    last: Option<Covered>,
}

// Writing to memory cannot fail, so the results of writes are dropped.
pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, text, args) = (service.catalog(), body(service, http).await?, &service.args);
    let deadline = Deadline::after(args.timeout);
    let lookups = move || {
        let results = catalog.with_resolvers(|resolvers| {
            look_up(&text, args.max_batch, deadline, &catalog, resolvers)
        })?;
        Ok((catalog, results))
    };
    let (catalog, Results { out: known, gaps, .. }) =
        service.batches.run(deadline, lookups).await?;
    if gaps.is_empty() {
        return Ok(json_reply(known));
    }

    let searches = move || {
        let (mut out, mut copied) = (Vec::with_capacity(known.len() + 40 * gaps.len()), 0);
        for (at, query) in gaps {
            deadline.check()?;
            out.extend(&known[std::mem::replace(&mut copied, at)..at]);
            let solved = catalog.with_resolvers(|mut resolvers| {
                query.solve(Kind::Distance, &mut resolvers, &mut out)
            });
            if let Err(error) = solved {
                _ = json::error(&mut out, Refusal::from(error).message);
            }
        }
        out.extend(&known[copied..]);
        Ok(json_reply(out))
    };
    service.searches.run(deadline, searches).await
}

fn look_up(
    text: &str,
    most: usize,
    deadline: Deadline,
    catalog: &Catalog,
    mut resolvers: Resolvers<'_>,
) -> Result<Results, Refusal> {
    let mut results = Results::new(text.len());
    let each = |scanned: Scanned<'_, '_>| {
        (results.count < most).then_some(())?;
        results.begin(deadline).ok()?;
        match scanned {
            Scanned::Other(fields) => results.add(Ok(fields), catalog, &mut resolvers),
            Scanned::Again(ends, object) => match results.again(ends, &mut resolvers) {
                Some(answer) => _ = json::answer(&mut results.out, &answer),
                None => results.add(Fields::from_json(object).as_ref(), catalog, &mut resolvers),
            },
        }
        Some(())
    };
    if scan::queries(text, each).is_none() {
        let Batch { queries } = serde_json::from_str(text)
            .map_err(|cause| bad(format!(r#"a batch is {{"queries": [object, …]}}: {cause}"#)))?;
        if queries.len() > most {
            let message = format!(
                "{} queries are past the batch limit of {most} (--max-batch)",
                queries.len()
            );
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        results = Results::new(text.len());
        for raw in queries {
            results.begin(deadline)?;
            results.add(Fields::from_json(raw.get()).as_ref(), catalog, &mut resolvers);
        }
    }
    results.out.extend(b"]}");
    Ok(results)
}

impl Results {
    fn new(body_bytes: usize) -> Self {
        let mut out = Vec::with_capacity(body_bytes * 5 / 4);
        out.extend(br#"{"results": ["#);
        Self { out, gaps: Vec::new(), count: 0, last: None }
    }

    #[inline]
    fn begin(&mut self, deadline: Deadline) -> Result<(), Refusal> {
        if self.count > 0 {
            self.out.extend_from_slice(b", ");
        }
        self.count += 1;
        if self.count.is_multiple_of(256) { deadline.check() } else { Ok(()) }
    }

    fn add(
        &mut self,
        fields: Result<&Fields<'_>, &Error>,
        catalog: &Catalog,
        resolvers: &mut Resolvers<'_>,
    ) {
        self.last = None;
        let mut answer = || -> Result<(), Refusal> {
            let query = Query::new(Kind::Distance, fields.map_err(Error::clone)?, catalog)?;
            match query.by_table(resolvers)? {
                Some((answer, covered)) => {
                    _ = json::answer(&mut self.out, &answer);
                    self.last = Some(covered);
                }
                None => self.gaps.push((self.out.len(), query)),
            }
            Ok(())
        };
        if let Err(refusal) = answer() {
            _ = json::error(&mut self.out, refusal.message);
        }
    }

    /// The last query's table, asked about other squares. Any trouble is left to `add`.
    #[inline]
    fn again(&self, [from, to]: [Square; 2], resolvers: &mut Resolvers<'_>) -> Option<Answer> {
        let Covered { piece, board, map } = self.last.as_ref()?;
        resolvers.of(*map).distance(Some(piece), *board, from, to).ok()
    }
}
