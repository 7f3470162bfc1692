//! The command line: opens the files, asks the engine, and prints.

mod args;
mod command_options;
mod common_options;
mod files;
mod parallel;
mod stderr;
mod transport;

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{self, ExitCode};

use runlens::{ReportError, Reported};

use crate::args::Call;
use crate::stderr::say;

const OUTPUT_BUFFER_BYTES: usize = 1 << 18;

fn main() -> ExitCode {
    let call = Call::from_arguments();
    let Some(engine) = files::load(&call) else { return ExitCode::FAILURE };
    let write_report = |output: &mut dyn Write| {
        let mut output = BufWriter::with_capacity(OUTPUT_BUFFER_BYTES, output);
        let reported = engine.report(call.report, &call.filter, call.zone, call.output, &mut output)?;
        output.flush()?;
        Ok(reported)
    };
    let reported = match &call.out_file {
        Some(path) => replace_file(path, write_report),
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

/// The file changes all at once or not at all, so that a web server never hands out half of it.
fn replace_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> Result<Reported, ReportError>,
) -> Result<Reported, ReportError> {
    let draft = path.with_added_extension(format!("{}.part", process::id()));
    let written = write(&mut File::create(&draft)?);
    let replaced = written.and_then(|reported| {
        fs::rename(&draft, path)?;
        Ok(reported)
    });
    if replaced.is_err() {
        let _ = fs::remove_file(&draft);
    }
    replaced
}
