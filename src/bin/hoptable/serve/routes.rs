//! The routes, and those that only describe the service.

use std::time::{Duration, Instant};

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use axum::http::header::{CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::response::IntoResponse;
use axum::routing::{MethodFilter, on};
use hoptable::Level;
use hoptable::internal::NAMED_PIECES;
use include_dir::{Dir, include_dir};
use serde_json::json;

use super::asked::last_segment;
use super::queries::{self, Kind};
use super::reply::{Refusal, Reply, json_reply, typed};
use super::{Service, batch, maps, read_map};
use crate::json::{coverage, line, sorted};

static EXPLORER: Dir = include_dir!("$CARGO_MANIFEST_DIR/src/bin/hoptable/serve/explorer");

const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
const OWN_ORIGIN_ONLY: &str = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'";

struct Routes {
    service: &'static Service,
    router: Router,
    paths: Vec<&'static str>,
}

impl Routes {
    fn add<F>(
        &mut self,
        methods: MethodFilter,
        path: &'static str,
        handler: impl Fn(Request) -> F + Copy + Send + Sync + 'static,
    ) where
        F: Future<Output = Reply> + Send,
    {
        let metrics = &self.service.metrics;
        let counted = move |request: Request| async move {
            let start = Instant::now();
            let response = handler(request).await.into_response();
            let (status, took) = (response.status().as_u16(), start.elapsed());
            metrics.answered(path, status, took);
            tracing::debug!(path, status, ?took);
            response
        };
        self.router = std::mem::take(&mut self.router).route(path, on(methods, counted));
        self.paths.push(path);
    }
}

pub fn router(service: &'static Service) -> Router {
    let (get, post) = (MethodFilter::GET, MethodFilter::POST);
    let mut routes = Routes { service, router: Router::new(), paths: Vec::new() };
    for (path, kind) in
        [("/v1/distance", Kind::Distance), ("/v1/path", Kind::Path), ("/v1/field", Kind::Field)]
    {
        routes.add(get.or(post), path, move |request| queries::answer(service, kind, request));
    }
    routes.add(post, "/v1/batch", move |request| batch::answer(service, request));
    routes.add(post, "/v1/matrix", move |request| queries::answer(service, Kind::Matrix, request));
    routes.add(get, "/v1/pieces", |_| async {
        Ok(json_reply(line(&json!({"pieces": NAMED_PIECES}))))
    });
    routes.add(get, "/v1/tables", move |_| async move { tables(service) });
    routes.add(get, "/v1/maps/{name}", move |request| maps::answer(service, request));
    routes.add(post, "/v1/read-map", move |request| read_map::answer(service, request));
    routes.add(get, "/healthz", |_| async { Ok(json_reply(r#"{"status": "ok"}"#)) });
    routes.add(
        get,
        "/metrics",
        move |_| async move { Ok(typed(OPEN_METRICS, service.metrics.text())) },
    );
    routes.add(get, "/openapi.json", |_| async { Ok(json_reply(include_str!("openapi.json"))) });
    routes.add(get, "/", |_| async { file("index.html") });
    routes.add(get, "/explorer/{file}", |request| async { file(&last_segment(request).await?) });

    let unknown = json!({"error": "there is no such route", "routes": routes.paths}).to_string();
    let unmatched = move |status: StatusCode, body: String| async move {
        service.metrics.answered("other", status.as_u16(), Duration::ZERO);
        (status, json_reply(body))
    };
    let wrong_method = json!({"error": "the route does not take this method"}).to_string();
    (routes.router.fallback(move || unmatched(StatusCode::NOT_FOUND, unknown)))
        .method_not_allowed_fallback(move || {
            unmatched(StatusCode::METHOD_NOT_ALLOWED, wrong_method)
        })
}

fn file(name: &str) -> Reply {
    let missing = || Refusal::new(StatusCode::NOT_FOUND, "the explorer has no such file");
    let file = EXPLORER.get_file(name).ok_or_else(missing)?;
    let kind = match name.rsplit_once('.') {
        Some((_, "html")) => "text/html; charset=utf-8",
        Some((_, "css")) => "text/css; charset=utf-8",
        _ => "text/javascript; charset=utf-8",
    };
    let headers = [(CONTENT_SECURITY_POLICY, OWN_ORIGIN_ONLY), (X_CONTENT_TYPE_OPTIONS, "nosniff")];
    Ok((headers, typed(kind, file.contents())).into_response())
}

/// A file is shown by its name alone: its folder is none of a client's business.
fn tables(service: &Service) -> Reply {
    let catalog = &service.loaded().catalog;
    let files = catalog.files.iter().map(|(path, tables)| {
        (path.file_name().unwrap_or_default().to_string_lossy(), tables.clone())
    });
    #[cfg(feature = "builtin")]
    let files = files.chain([("built in".into(), hoptable::Tables::builtin())]);
    let mut listed = Vec::new();
    for (source, tables) in files {
        listed.extend(tables.contents().map(|table| coverage(&table, ("source", json!(source)))));
    }
    let mut baked = Vec::new();
    for (name, tables) in &catalog.maps {
        baked.push(maps::describe(name, &Level::from_tables(tables)?));
    }
    Ok(json_reply(sorted(json!({"tables": listed, "maps": baked}))))
}
