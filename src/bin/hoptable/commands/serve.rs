//! `hoptable serve`

use crate::failure::Outcome;
use crate::serve::{self, ServiceOptions};

const EXAMPLES: &str = "\
Examples:
  hoptable serve
  hoptable serve --listen 0.0.0.0:8080 --tables big.hop --tables level.hop
  curl 'http://127.0.0.1:8080/v1/distance?from=a1&to=h8'

SIGHUP reloads the table files. SIGTERM finishes the requests in flight, and exits.";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct ServeArgs {
    #[command(flatten)]
    options: ServiceOptions,
}

pub fn run(args: ServeArgs) -> Outcome {
    let log = tracing_subscriber::fmt().with_max_level(args.options.log).with_target(false);
    // A closed standard error must not take the service down with it.
    log.log_internal_errors(false).with_writer(std::io::stderr).init();
    serve::run(args.options)
}
