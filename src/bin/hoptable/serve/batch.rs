//! `/v1/batch`: first every query that a table answers, and then the rest as one search.

use axum::extract::Request as Http;
use axum::http::StatusCode;
use serde_json::value::RawValue;

use super::Service;
use super::queries::{Kind, Query, body};
use super::reply::{Refusal, Reply, json_reply};
use super::workers::Deadline;
use crate::fields::Fields;
use crate::json;
use crate::query::bad;

#[derive(serde::Deserialize)]
struct Batch<'a> {
    /// Raw, so that one bad query spoils no other.
    #[serde(borrow)]
    queries: Vec<&'a RawValue>,
}

// Writing to memory cannot fail, so the results of writes are dropped.
pub async fn answer(service: &'static Service, http: Http) -> Reply {
    let (catalog, text, args) = (service.catalog(), body(service, http).await?, &service.args);
    let deadline = Deadline::after(args.timeout);
    let lookups = move || {
        let Batch { queries } = serde_json::from_str(&text)
            .map_err(|cause| bad(format!(r#"a batch is {{"queries": [object, …]}}: {cause}"#)))?;
        if queries.len() > args.max_batch {
            let (count, most) = (queries.len(), args.max_batch);
            let message =
                format!("{count} queries are past the batch limit of {most} (--max-batch)");
            return Err(Refusal::new(StatusCode::PAYLOAD_TOO_LARGE, message));
        }
        let (mut out, mut gaps) = (Vec::with_capacity(40 * queries.len() + 16), Vec::new());
        out.extend(br#"{"results": ["#);
        catalog.with_resolvers(|mut resolvers| {
            for (index, raw) in queries.iter().enumerate() {
                if index > 0 {
                    out.extend(b", ");
                }
                if index % 256 == 0 {
                    deadline.check()?;
                }
                let mut look_up = || -> Result<(), Refusal> {
                    let query =
                        Query::new(Kind::Distance, &Fields::from_json(raw.get())?, &catalog)?;
                    match query.by_table(&mut resolvers)? {
                        Some(answer) => _ = json::answer(&mut out, &answer),
                        None => gaps.push((out.len(), query)),
                    }
                    Ok(())
                };
                if let Err(refusal) = look_up() {
                    _ = json::error(&mut out, refusal.message);
                }
            }
            Ok::<_, Refusal>(())
        })?;
        out.extend(b"]}");
        Ok((catalog, out, gaps))
    };
    let (catalog, known, gaps) = service.batches.run(deadline, lookups).await?;
    if gaps.is_empty() {
        return Ok(json_reply(known));
    }

    let searches = move || {
        let (mut out, mut copied) = (Vec::with_capacity(known.len() + 40 * gaps.len()), 0);
        for (at, query) in gaps {
            deadline.check()?;
            out.extend(&known[std::mem::replace(&mut copied, at)..at]);
            let solved = catalog.with_resolvers(|mut resolvers| {
                query.solve(Kind::Distance, args.work_limit, &mut resolvers, &mut out)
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
