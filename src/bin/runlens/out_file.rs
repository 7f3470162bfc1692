//! Writes a snapshot or a report to the file that the user names, and never over anything else of theirs.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};
use std::process;

use runlens::model::SNAPSHOT_MAGIC;
use runlens::present::report::REPORT_MAGIC;
use runlens::words::text;
use runlens::{Report, ReportError};

use crate::args::Call;
use crate::files::files_at;

/// Fails if the path leads to a file that is neither empty nor of the kind to write, as it does in
/// `runlens pack -o *.log`, or to one of the inputs, of which a filter would leave only a part.
pub fn check(path: &Path, report: &Report, call: &Call) -> Result<(), ReportError> {
    if !existing(path)?.is_some_and(|found| found.is_file() && found.len() > 0) {
        return Ok(());
    }
    let file = path.display().to_string();
    let (magic, refusal) = match report {
        Report::Html(_) => (REPORT_MAGIC.as_bytes(), text!(report_output_is_no_report, file)),
        _ => (SNAPSHOT_MAGIC, text!(cli_output_is_no_snapshot, file)),
    };
    let mut start = Vec::new();
    File::open(path)?.take(magic.len() as u64).read_to_end(&mut start)?;
    if start != magic {
        return Err(ReportError::Data(refusal));
    }
    if is_among(&fs::canonicalize(path)?, &call.files) {
        return Err(ReportError::Data(text!(cli_output_is_input, file)));
    }
    Ok(())
}

/// Whether one of the inputs leads to this canonical path, by any name or through a folder.
fn is_among(target: &Path, inputs: &[PathBuf]) -> bool {
    inputs.iter().flat_map(|input| files_at(input)).flatten().any(|file| {
        // Where the system has this link, it shows which file the shell has opened for standard input.
        let file = if file == Path::new("-") { Path::new("/dev/stdin") } else { &file };
        fs::canonicalize(file).is_ok_and(|file| file == target)
    })
}

/// A file changes all at once or not at all, so that a web server never hands out half of it. It keeps its
/// permissions, and a link to it stays a link. A pipe or a device is simply written to.
pub fn write<T>(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<T, ReportError>) -> Result<T, ReportError> {
    let old = existing(path)?;
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return write(&mut File::options().write(true).open(path)?);
    }
    let target = behind_links(path);
    let draft_path = target.with_added_extension(format!("{}.part", process::id()));
    let mut draft = File::create_new(&draft_path)?;
    let replace = || {
        if let Some(old) = old {
            draft.set_permissions(old.permissions())?;
        }
        let written = write(&mut draft)?;
        fs::rename(&draft_path, &target)?;
        Ok(written)
    };
    replace().inspect_err(|_| drop(fs::remove_file(&draft_path)))
}

/// What the path leads to, if anything. Links that lead in a circle are an error.
fn existing(path: &Path) -> io::Result<Option<Metadata>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        found => found.map(Some),
    }
}

/// Follows links to their end, at which there need not be a file yet.
fn behind_links(path: &Path) -> PathBuf {
    let mut path = path.to_owned();
    while let Ok(target) = fs::read_link(&path) {
        path.pop();
        path.push(target);
    }
    path
}
