//! The compiler checks that each entry that is used exists. This checks the other way round.

use std::collections::BTreeSet;

use walkdir::WalkDir;

use crate::layers::source_folder;

pub fn texts_of(folder: &str, extension: &str) -> Vec<String> {
    let files = WalkDir::new(source_folder().join(folder)).into_iter().map(|entry| entry.unwrap().into_path());
    let files = files.filter(|file| file.extension().is_some_and(|own| own == extension));
    files.map(|file| std::fs::read_to_string(file).unwrap()).collect()
}

#[test]
fn every_entry_is_used() {
    let code = texts_of("", "rs");
    let is_in_id = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let calls = code.iter().flat_map(|file| file.split("text!(").skip(1).chain(file.split("phrase!(").skip(1)));
    let mut used = BTreeSet::from_iter(calls.filter_map(|call| call.trim_start().split(|c| !is_in_id(c)).next()));
    // The macro's own definition calls itself with no id.
    used.remove("");
    let of_attributes =
        runlens::model::attribute::Attribute::all().map(|attribute| format!("attribute_{}", attribute.key()));
    let of_attributes = Vec::from_iter(of_attributes);
    used.extend(of_attributes.iter().map(String::as_str));

    let catalogue = texts_of("words/en", "ftl");
    let ids = catalogue.iter().flat_map(|file| file.lines()).filter_map(|line| Some(line.split_once(" =")?.0));
    let ids = BTreeSet::from_iter(ids.filter(|id| !id.is_empty() && id.chars().all(is_in_id)));
    assert_eq!(ids, used);
}
