//! What a reader says of a file is in no language until it is shown.

use fastrand::Rng;
use runlens::model::Phrase;
use runlens::pack::Phrasebook;
use runlens::words::phrase;
use runlens::{Engine, Language, ReadOptions};

use crate::mutations::{damaged, targets};
use crate::packing::{follow, link, packing, snapshot};
use crate::support::*;

/// It has a warning, and a line whose cause has a length of time.
const FLAWED: &str = "JobID|JobName|NodeList|AllocCPUS|Start|End\n\
    1|fetch|n1|4|2026-03-02T01:00:00|2026-03-02T01:30:00\n\
    2|plot|n1|4|2026-03-02T04:00:00|2026-03-02T02:48:00\n";
const ENGLISH: [&str; 2] = ["It has no column State, so every job", "it ends 1 h 12 min before it starts"];
const CHINESE: [&str; 2] = ["State 列", "1小时12分"];

#[track_caller]
fn assert_says_it_in_both_languages(engine: &Engine) {
    for (language, parts) in [(Language::English, ENGLISH), (Language::Chinese, CHINESE)] {
        let said = language.during(|| String::from_iter(engine.notices().iter().map(ToString::to_string)));
        assert!(parts.iter().all(|part| said.contains(part)), "{said}");
    }
}

#[test]
fn what_is_kept_of_a_damaged_file_is_the_same_whatever_language_it_was_read_in() {
    let mut rng = Rng::with_seed(21);
    let kept = |file: &[u8]| {
        let found = runlens::read("log", file, &ReadOptions::default());
        Vec::from_iter(found.into_iter().map(|source| source.map(|source| source.info)))
    };
    for seed in targets::TARGETS.iter().flat_map(targets::Target::seeds) {
        for _ in 0..10 {
            let file = damaged(&seed, &mut rng);
            assert_eq!(Language::Chinese.during(|| kept(&file)), kept(&file));
        }
    }
}

#[test]
fn a_snapshot_and_a_link_speak_the_language_of_their_receiver() {
    for sender in [Language::English, Language::Chinese] {
        let engine = sender.during(|| load(FLAWED));
        assert_says_it_in_both_languages(&engine);
        assert_says_it_in_both_languages(&load(sender.during(|| snapshot(&engine))));
        let link = sender.during(|| link(&engine, packing("view=timeline", true, false)));
        let (opened, _) = follow(&link);
        assert_says_it_in_both_languages(&opened);
        assert!(warnings(&opened).starts_with("Its source log had a warning."));
    }
}

/// Users keep such snapshots, so the file must never change, and must open in every later release.
#[test]
fn a_kept_snapshot_still_has_its_phrases() {
    assert_says_it_in_both_languages(&load(std::fs::read(sample("packed/phrases-3.runlens")).unwrap()));
}

#[test]
fn a_sentence_stays_as_it_was_stored_once_its_entry_is_gone_or_worded_otherwise() {
    let in_chinese = |phrase: Phrase, sentence: &str| {
        let mut book = Phrasebook::default();
        book.enter(&phrase);
        Language::Chinese.during(|| Phrasebook::from_bytes(&book.to_bytes()).look_up(sentence).to_string())
    };
    assert_eq!(in_chinese(phrase!(count_tasks, count = 2), "2 tasks"), "2个任务");
    assert_eq!(in_chinese(phrase!(count_tasks, count = 2), "two tasks"), "two tasks");
    assert_eq!(in_chinese(Phrase::Entry("no_such_entry".into(), Vec::new()), "2 tasks"), "2 tasks");
}

#[test]
fn a_phrasebook_keeps_to_its_limits() {
    let tasks = || phrase!(count_tasks, count = 2);
    let uses_of = |phrase: Phrase| {
        let mut book = Phrasebook::default();
        book.enter(&phrase);
        book.enter(&phrase!(count_tasks, count = 3));
        let book = Phrasebook::from_bytes(&book.to_bytes());
        assert_eq!(book.look_up("3 tasks"), phrase!(count_tasks, count = 3));
        1 + (0..2_000).filter(|_| book.look_up("2 tasks") == phrase).count()
    };
    let nested = |levels: usize| (0..levels).fold(tasks(), |inner, _| Phrase::paragraph([inner]));
    let padded = |parts: usize| Phrase::paragraph(std::iter::repeat_n(Phrase::EMPTY, parts).chain([tasks()]));
    assert_eq!([nested(8), nested(9), padded(200), padded(300)].map(uses_of), [1_000, 1, 1_000, 1]);
}
