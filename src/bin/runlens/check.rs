//! The `check` command, which is made for cron: it is silent unless something needs a person.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use runlens::ReportError;
use runlens::analysis::alerts::{CheckOptions, Memory};
use runlens::words::text;

use crate::args::Call;
use crate::stderr::say;
use crate::{files, out_file};

const SOMETHING_NEEDS_A_PERSON: u8 = 3;
/// Of a larger file no more is read. It is most likely a log that was named by mistake.
const MAX_STATE_BYTES: u64 = 64 << 20;

pub struct Check {
    pub options: CheckOptions,
    pub state_file: Option<PathBuf>,
}

impl Check {
    pub fn run(&self, call: &Call) -> ExitCode {
        self.try_run(call).unwrap_or_else(|error| {
            say(&error.to_string());
            ExitCode::FAILURE
        })
    }

    fn try_run(&self, call: &Call) -> Result<ExitCode, ReportError> {
        let state = self.state_file.as_deref().map(StateFile::open).transpose()?;
        let memory = state.as_ref().map(StateFile::read).transpose()?;
        let options = CheckOptions { memory, ..self.options.clone() };
        let Some(engine) = files::load_quietly(call) else { return Ok(ExitCode::FAILURE) };
        let mut lines = Vec::new();
        let (alerts, memory) = engine.check(&options, &call.filter, call.zone, call.output, &mut lines)?;
        // Cron mails whatever is printed, and a log that is being written mostly ends in the middle of a line.
        if alerts > 0 || io::stderr().is_terminal() {
            files::say_how_it_was_read(&engine);
        }
        // The state is written last, so that a line that could not be printed comes again.
        let mut stdout = io::stdout().lock();
        stdout.write_all(&lines).and_then(|()| stdout.flush())?;
        state.map(|state| state.write(&memory)).transpose()?;
        Ok(if alerts > 0 { SOMETHING_NEEDS_A_PERSON.into() } else { ExitCode::SUCCESS })
    }
}

/// The file of `--state`. Checks that share one take turns, so that a slow check and the next do not both report a thing.
struct StateFile<'a> {
    path: &'a Path,
    _lock: File,
}

impl StateFile<'_> {
    fn open(path: &Path) -> Result<StateFile<'_>, ReportError> {
        // No lock file is left beside a file that is something else.
        read(path)?;
        // The state is replaced on each check, so the lock cannot be on the file itself.
        let lock = File::options().append(true).create(true).open(path.with_added_extension("lock"));
        let lock = lock.map_err(|cause| unusable(path, &cause))?;
        match lock.lock() {
            Err(cause) if cause.kind() != io::ErrorKind::Unsupported => Err(unusable(path, &cause)),
            _ => Ok(StateFile { path, _lock: lock }),
        }
    }

    fn read(&self) -> Result<Memory, ReportError> {
        read(self.path)
    }

    fn write(self, memory: &Memory) -> Result<(), ReportError> {
        out_file::write(self.path, |file| Ok(file.write_all(memory.to_string().as_bytes())?))
    }
}

fn read(path: &Path) -> Result<Memory, ReportError> {
    let something_else = || ReportError::Data(text!(cli_state_is_something_else, file = path.display().to_string()));
    let mut bytes = Vec::new();
    match path.metadata() {
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(Memory::default()),
        Ok(found) if !found.is_file() => return Err(something_else()),
        _ => File::open(path).and_then(|file| file.take(MAX_STATE_BYTES).read_to_end(&mut bytes)),
    }
    .map_err(|cause| unusable(path, &cause))?;
    str::from_utf8(&bytes).ok().and_then(Memory::parse).ok_or_else(something_else)
}

fn unusable(path: &Path, cause: &io::Error) -> ReportError {
    ReportError::Data(text!(cli_state_not_opened, file = path.display().to_string(), cause = cause.to_string()))
}
