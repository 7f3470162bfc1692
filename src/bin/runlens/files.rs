//! Loads the data from files, folders, standard input and a cluster, and says what was wrong with it.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use runlens::model::Phrase;
use runlens::read::{Doubt, is_hidden};
use runlens::words::{self, phrase, text};
use runlens::{Engine, NoticeKind, ReadOptions, Refusal, Source};
use walkdir::{DirEntry, WalkDir};

use crate::args::Call;
use crate::stderr::say;
use crate::{parallel, transport};

/// `None` if too little could be used for the call. The user has then been told why.
pub fn load(call: &Call) -> Option<Engine> {
    load_quietly(call).inspect(say_how_it_was_read)
}

/// Like [`load`], but it tells the user only of files that are refused.
pub fn load_quietly(call: &Call) -> Option<Engine> {
    let mut loader = Loader { options: call.read_options.clone(), sources: Vec::new(), has_refused: false };
    if let Some(search) = &call.search {
        loader.add(transport::pull(search, &loader.options));
        // Files that were given beside a cluster must not pass for the whole data.
        if loader.has_refused {
            return None;
        }
    }
    for file in call.files.iter().flat_map(|path| files_at(path)) {
        let results = match file {
            Ok(path) => open(&path, &loader.options),
            Err(refusal) => vec![Err(refusal)],
        };
        for result in results {
            loader.add(result);
        }
    }
    if loader.sources.is_empty() || (loader.has_refused && call.needs_every_file()) {
        return None;
    }
    let engine = Engine::new(loader.sources);
    Some(call.now.map(|now| engine.cut_at(now)).unwrap_or(engine))
}

struct Loader {
    options: ReadOptions,
    sources: Vec<Source>,
    has_refused: bool,
}

impl Loader {
    fn add(&mut self, result: Result<Source, Refusal>) {
        match result {
            Ok(source) => {
                self.options.attempts_loaded += source.info.attempts;
                self.sources.push(source);
            }
            Err(refusal) => {
                say(&words::paragraph([refusal.to_string().as_str(), refusal.doubt.as_ref().map_or("", remedy)]));
                self.has_refused = true;
            }
        }
    }
}

/// The path itself or, if it is a folder, every file below it in the order of their names.
pub fn files_at(path: &Path) -> Vec<Result<PathBuf, Refusal>> {
    if !path.is_dir() {
        return vec![Ok(path.to_owned())];
    }
    let refusal = |cause: &str| Refusal::new(&path.to_string_lossy(), Phrase::text(cause));
    let is_wanted = |entry: &DirEntry| entry.depth() == 0 || !is_hidden(&entry.file_name().to_string_lossy());
    let mut files = Vec::new();
    for entry in WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_file() => files.push(Ok(entry.into_path())),
            Ok(_) => {}
            Err(error) => files.push(Err(refusal(&text!(cli_folder_not_listed, cause = error.to_string())))),
        }
    }
    if files.is_empty() {
        files.push(Err(refusal(text!(cli_empty_folder))));
    }
    files
}

fn open(path: &Path, options: &ReadOptions) -> Vec<Result<Source, Refusal>> {
    if path == "-" {
        return runlens::read(text!(cli_standard_input), io::stdin().lock(), options);
    }
    if let Some(source) = parallel::read(path, options) {
        return vec![Ok(source)];
    }
    let name = path.to_string_lossy();
    match File::open(path) {
        Ok(file) => runlens::read_file(&name, file, options),
        Err(error) => vec![Err(Refusal::new(&name, phrase!(cli_not_opened, cause = error.to_string())))],
    }
}

/// A sentence that names the option with which the user can settle the doubt.
fn remedy(doubt: &Doubt) -> &'static str {
    match doubt {
        Doubt::WhichColumns(_) => text!(cli_remedy_columns),
        Doubt::NoHeader(_) => text!(cli_remedy_no_header),
        Doubt::DateOrder => text!(cli_remedy_date_order),
        Doubt::DecimalMark => text!(cli_remedy_decimal_mark),
        Doubt::Encoding => text!(cli_remedy_encoding),
    }
}

pub fn say_how_it_was_read(engine: &Engine) {
    // The zone is the one that the user gave with `--source-zone`, or its default, so it is no news.
    for notice in engine.notices().iter().filter(|notice| notice.kind != NoticeKind::AssumedZone) {
        say(&notice.to_string());
    }
    let mut words = engine.summary().sources.iter().flat_map(|source| &source.status_words);
    if let Some(unknown) = words.find(|word| word.meaning.is_none()) {
        say(&text!(cli_remedy_status, word = unknown.word));
    }
}
