//! The command line: opens the files, asks the engine, and prints.

mod args;
mod files;
mod own_options;
mod threads;
mod transport;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use args::Call;
use runlens::{Report, ReportError};

fn main() -> ExitCode {
    let call = Call::from_arguments();
    // A plan, a simulation or a snapshot that lacks one of its files would mislead.
    let all_needed = matches!(call.report, Report::Plan(_) | Report::Simulate(_) | Report::Pack(_));
    let Some(engine) = files::load(&call.files, call.search.as_ref(), call.reading, all_needed) else {
        return ExitCode::FAILURE;
    };
    let report = |to: &mut dyn Write| {
        let mut to = BufWriter::with_capacity(1 << 18, to);
        let reported = engine.report(call.report, &call.filter, call.zone, call.output, &mut to)?;
        Ok(to.flush().map(|()| reported)?)
    };
    let reported = match &call.out {
        Some(path) => files::replace(path, report),
        None => report(&mut io::stdout().lock()),
    };
    match reported {
        Ok(reported) => reported.notes.iter().for_each(|note| say(note)),
        Err(ReportError::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => {}
        Err(error) => {
            say(&error.to_string());
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

/// Unlike `eprintln!`, it does not panic when nobody listens.
fn say(text: &str) {
    let _ = writeln!(io::stderr(), "runlens: {text}");
}
