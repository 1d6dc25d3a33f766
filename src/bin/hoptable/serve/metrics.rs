//! What `/metrics` reports.

use std::time::Duration;

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};
use prometheus_client::registry::Registry;

/// Labels come from a fixed list, never from a request, so their number is bounded.
type OneLabel<T> = [(&'static str, T); 1];

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    seconds: Family<OneLabel<&'static str>, Histogram, fn() -> Histogram>,
    reloads: Counter,
    reload_failures: Counter,
    pub connections: Gauge,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, prometheus_client::encoding::EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

impl Metrics {
    pub fn new() -> Self {
        let histogram: fn() -> Histogram = || Histogram::new(exponential_buckets(1e-5, 10.0, 7));
        let (requests, seconds) = (Family::default(), Family::new_with_constructor(histogram));
        let (reloads, reload_failures) = (Counter::default(), Counter::default());
        let connections = Gauge::default();
        let mut registry = Registry::with_prefix("hoptable");
        registry.register("requests", "Requests answered", requests.clone());
        registry.register("request_seconds", "Time to answer a request", seconds.clone());
        registry.register("reloads", "Reloads of the table files", reloads.clone());
        let help = "Files that a reload could not read";
        registry.register("reload_failures", help, reload_failures.clone());
        registry.register("connections", "Open connections", connections.clone());
        Self { registry, requests, seconds, reloads, reload_failures, connections }
    }

    pub fn answered(&self, route: &'static str, status: u16, took: Duration) {
        self.requests.get_or_create(&RequestLabels { route, status }).inc();
        self.seconds.get_or_create(&[("route", route)]).observe(took.as_secs_f64());
    }

    pub fn reloaded(&self, failures: u64) {
        self.reload_failures.inc_by(failures);
        self.reloads.inc();
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        // Writing to memory cannot fail.
        _ = encode(&mut text, &self.registry);
        text
    }
}
