//! The command line: opens the files, asks the engine, and prints.

mod args;
mod check;
mod command_options;
mod common_options;
mod files;
mod now_options;
mod out_file;
mod parallel;
mod report_options;
mod speed_up_options;
mod stderr;
mod transport;

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use runlens::{Report, ReportError};

use crate::args::{Action, Call};
use crate::stderr::say;

/// The system's allocator hands large blocks back at once, and a load then spends a quarter of its time on fresh pages.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const OUTPUT_BUFFER_BYTES: usize = 1 << 18;

fn main() -> ExitCode {
    let call = Call::from_arguments();
    match &call.action {
        Action::Check(check) => check.run(&call),
        Action::Report(report) => print(report, &call),
    }
}

fn print(report: &Report, call: &Call) -> ExitCode {
    if let Some(Err(error)) = call.out_file.as_deref().map(|path| out_file::check(path, report, call)) {
        say(&error.to_string());
        return ExitCode::FAILURE;
    }
    let Some(engine) = files::load(call) else { return ExitCode::FAILURE };
    runlens::support::progress::listen(stderr::show_progress);
    let write_report = |output: &mut dyn Write| {
        let mut output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, output);
        let write = || engine.report(report.clone(), &call.filter, call.zone, call.output, &mut output);
        let reported = call.language.during(write)?;
        output.flush()?;
        Ok(reported)
    };
    let reported = match &call.out_file {
        Some(path) => out_file::write(path, write_report),
        None => write_report(&mut io::stdout().lock()),
    };
    match reported {
        Ok(reported) => {
            for note in &reported.notes {
                say(note);
            }
            ExitCode::SUCCESS
        }
        // A reader such as `head` has had all that it wants.
        Err(ReportError::Write(error)) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            say(&error.to_string());
            ExitCode::FAILURE
        }
    }
}
