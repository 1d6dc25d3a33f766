//! The table of results: one row a measurement.

/// A measured amount.
#[derive(Clone, Copy)]
pub enum Amount {
    Seconds(f64),
    Bytes(u64),
    Count(u64),
}

/// What our time must be, against the baseline's.
#[derive(Clone, Copy)]
pub enum Target {
    /// At most this many times as long.
    Within(f64),
    /// More than this many times as fast.
    Faster(f64),
}

/// What a run of rows is about. Only a judged case has targets; the rest give figures.
pub struct Case {
    pub label: String,
    pub judged: bool,
}

impl Case {
    /// Our time beside a baseline's, both in seconds.
    pub fn times(&self, what: &str, ours: f64, baseline: f64, target: Target) {
        if self.judged {
            compare(&self.row(what), ours, baseline, target);
        } else {
            ratio(&self.row(what), Amount::Seconds(ours), Amount::Seconds(baseline));
        }
    }

    pub fn row(&self, what: &str) -> String {
        format!("{}, {what}", self.label)
    }
}

pub fn heading(group: &str) {
    println!();
    row(&format!("== {group}"), ["ours", "baseline", "ratio", "target"], None);
}

/// Our time beside a baseline's, both in seconds.
pub fn compare(what: &str, ours: f64, baseline: f64, target: Target) {
    let (cost, gain) = (ours / baseline, baseline / ours);
    let as_cost = format!("{cost:.2}x the time");
    let as_gain = format!("{gain:.*}x as fast", if gain < 100.0 { 2 } else { 0 });
    let (ratio, goal, met) = match target {
        Target::Within(most) => (as_cost, format!("<= {most}x"), cost <= most),
        Target::Faster(least) => (as_gain, format!("> {least}x"), gain > least),
    };
    let [ours, baseline] = [ours, baseline].map(|time| Amount::Seconds(time).text());
    row(what, [&ours, &baseline, &ratio, &goal], Some(met));
}

/// Our size beside a baseline's, and how many times smaller it must be, if that is set.
pub fn smaller(what: &str, ours: u64, baseline: u64, least: Option<f64>) {
    let gain = baseline as f64 / ours as f64;
    let goal = least.map_or(String::new(), |least| format!(">= {least}x"));
    let [ours, baseline] = [ours, baseline].map(|bytes| Amount::Bytes(bytes).text());
    let met = least.map(|least| gain >= least);
    row(what, [&ours, &baseline, &format!("{gain:.1}x smaller"), &goal], met);
}

/// An amount beside another, with no target.
pub fn ratio(what: &str, ours: Amount, baseline: Amount) {
    let cost = ours.value() / baseline.value();
    let (times, way) = if cost < 1.0 { (1.0 / cost, "less") } else { (cost, "as much") };
    let ratio = format!("{times:.*}x {way}", if times < 100.0 { 2 } else { 0 });
    row(what, [&ours.text(), &baseline.text(), &ratio, ""], None);
}

/// An amount beside the most that it may be.
pub fn budget(what: &str, ours: Amount, most: Amount) {
    let goal = format!("<= {}", most.text());
    row(what, [&ours.text(), "", "", &goal], Some(ours.value() <= most.value()));
}

/// An amount that has no target.
pub fn figure(what: &str, ours: Amount) {
    row(what, [&ours.text(), "", "", ""], None);
}

/// A measurement that this machine cannot make.
pub fn skipped(what: &str, why: &str) {
    println!("{what}: not measured, {why}");
}

fn row(what: &str, [ours, baseline, ratio, target]: [&str; 4], met: Option<bool>) {
    let verdict = met.map_or("", |met| if met { "met" } else { "MISSED" });
    let line = format!("{what:<56} {ours:>10} {baseline:>10} {ratio:>18} {target:>13}  {verdict}");
    println!("{}", line.trim_end());
}

impl Amount {
    fn value(self) -> f64 {
        match self {
            Self::Seconds(seconds) => seconds,
            Self::Bytes(count) | Self::Count(count) => count as f64,
        }
    }

    fn text(self) -> String {
        let value = self.value();
        let (units, decimals): (&[(f64, &str)], _) = match self {
            Self::Seconds(_) => {
                (&[(1e-9, "ns"), (1e-6, "µs"), (1e-3, "ms"), (1.0, "s"), (3600.0, "h")], 2)
            }
            Self::Bytes(_) => {
                (&[(1024.0, "KiB"), (1024.0 * 1024.0, "MiB"), (1024.0 * 1024.0 * 1024.0, "GiB")], 1)
            }
            Self::Count(count) => return count.to_string(),
        };
        let (size, unit) = units.iter().rfind(|(size, _)| value >= *size).unwrap_or(&units[0]);
        format!("{:.decimals$} {unit}", value / size)
    }
}
