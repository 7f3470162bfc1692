//! Opens files, folders and standard input, and says what was wrong with them.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use runlens::elastic::Search;
use runlens::model::Problems;
use runlens::read::Doubt;
use runlens::support::text::printable;
use runlens::{Engine, ReadOptions, Refusal, ReportError, Source, words};
use walkdir::WalkDir;

use crate::{say, transport};

/// `None` if nothing could be used or, where `all_needed`, if something could not.
pub fn load(paths: &[PathBuf], search: Option<&Search>, mut options: ReadOptions, all_needed: bool) -> Option<Engine> {
    let (mut sources, mut refused) = (Vec::new(), false);
    if let Some(search) = search {
        // Files beside it must not pass for the whole.
        let source = transport::pull(search, &options).inspect_err(|refusal| say(&refusal.to_string())).ok()?;
        options.attempts_loaded += source.info.attempts;
        sources.push(source);
    }
    for path in paths.iter().flat_map(|path| files_at(path)) {
        for result in path.map_or_else(|refusal| vec![Err(refusal)], |path| open(&path, &options)) {
            match result {
                Ok(source) => {
                    options.attempts_loaded += source.info.attempts;
                    sources.push(source);
                }
                Err(refusal) => {
                    say(&format!("{refusal}{}", refusal.doubt.as_ref().map_or("", remedy)));
                    refused = true;
                }
            }
        }
    }
    let engine = (!(sources.is_empty() || all_needed && refused)).then(|| Engine::new(sources))?;
    for source in &engine.summary().sources {
        let prefix = format!("{}: ", printable(&source.name));
        source.warnings.iter().chain(&source.remarks).for_each(|warning| say(&format!("{prefix}{warning}")));
        warn(&prefix, &source.problems);
    }
    warn("", &engine.summary().problems);
    Some(engine)
}

fn files_at(path: &Path) -> Vec<Result<PathBuf, Refusal>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let refusal = |cause: String| Refusal::new(&path.to_string_lossy(), &printable(&cause));
    let entries = WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    let entries = entries
        .filter_entry(|entry| entry.depth() == 0 || !runlens::read::is_hidden(&entry.file_name().to_string_lossy()));
    let files = entries.filter(|entry| entry.as_ref().map_or(true, |entry| entry.file_type().is_file()));
    let files: Vec<_> =
        files.map(|file| file.map(|file| file.into_path()).map_err(|error| refusal(format!("{error}.")))).collect();
    if files.is_empty() { vec![Err(refusal("The folder holds no file.".to_owned()))] } else { files }
}

fn open(path: &Path, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    if path == "-" {
        return runlens::read("standard input", io::stdin().lock(), options);
    }
    if let Some(source) = crate::threads::read(path, options) {
        return vec![Ok(source)];
    }
    let name = path.to_string_lossy();
    match File::open(path) {
        Ok(file) => runlens::read_file(&name, file, options),
        Err(error) => vec![Err(Refusal::new(&name, &format!("It could not be opened: {error}.")))],
    }
}

fn remedy(doubt: &Doubt) -> &'static str {
    match doubt {
        Doubt::WhichColumns(_) => " Name them as in: --map task=COLUMN --map start=COLUMN --map end=COLUMN",
        Doubt::NoHeader(_) => " Name them in order, as in: --columns JobID,JobName,State,Start,End",
        Doubt::DateOrder => " Say which with --dates day-first or --dates month-first.",
        Doubt::DecimalMark => " Say which mark the decimals have with --decimal comma or --decimal point.",
        Doubt::Encoding => " Name its encoding, as in: --encoding gb18030, windows-1252 or utf-16le",
    }
}

fn warn(prefix: &str, problems: &Problems) {
    for problem in problems.iter() {
        let examples = problem.examples.iter().map(|example| format!("\n  line {}: {}", example.line, example.cause));
        say(&format!("{prefix}{}{}", words::problem(problem), String::from_iter(examples)));
    }
}

/// The file changes all at once or not at all, so that a web server never hands out half of it.
pub fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn io::Write) -> Result<T, ReportError>,
) -> Result<T, ReportError> {
    let part = path.with_added_extension(format!("{}.part", std::process::id()));
    let written =
        write(&mut File::create(&part)?).and_then(|result| Ok(std::fs::rename(&part, path).map(|()| result)?));
    written.inspect_err(|_| drop(std::fs::remove_file(&part)))
}
