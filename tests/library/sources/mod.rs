//! The list of sources, with a host that keeps its files in memory.

mod walk;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::rc::Rc;

use futures::executor::block_on;
use runlens::model::ColumnChoice;
use runlens::sources::{Clock, Failure, Host, Input, Kind, Listed, LoadError, Reading, SourceList, State};
use runlens::{DateOrder, Engine, ReadOptions, Role, Source, Zone};
use zip::write::{SimpleFileOptions, ZipWriter};

use crate::support::{fields, load, load_all, options, refusal, try_load, worded};

/// A file on disk, which may change.
type File = Rc<RefCell<Vec<u8>>>;
type List = SourceList<File, Vec<u8>>;

struct Memory;

impl Host<File, Vec<u8>> for Memory {
    type Error = ();

    async fn head(&mut self, file: &File) -> Option<(Vec<u8>, u64)> {
        Some((file.borrow().clone(), file.borrow().len() as u64))
    }

    async fn read(
        &mut self,
        input: &mut Input<File, Vec<u8>>,
        options: ReadOptions,
    ) -> Result<Vec<Reading<Vec<u8>>>, ()> {
        let pack = |source: Source| Reading::Read(Box::new(source.info.clone()), postcard::to_stdvec(&source).unwrap());
        let results = runlens::read(&input.name, &input.origin.borrow()[..], &options);
        Ok(results.into_iter().map(|result| result.map_or_else(Reading::Refused, pack)).collect())
    }
}

fn input(name: &str, kind: Kind, bytes: impl AsRef<[u8]>) -> Input<File, Vec<u8>> {
    Input::new(name, kind, Rc::new(RefCell::new(bytes.as_ref().to_vec())))
}

/// Takes a step as the page does. The list stays as it was if that fails.
fn step(list: &mut List, edit: impl FnOnce(&mut List)) -> Option<Failure> {
    let mut copy = list.clone();
    edit(&mut copy);
    match block_on(copy.load(&mut Memory, &[])) {
        Ok(mut failures) => {
            *list = copy;
            failures.pop()
        }
        Err(LoadError::Failed(failure)) => Some(*failure),
        Err(LoadError::Host(())) => unreachable!(),
    }
}

fn add(list: &mut List, name: &str, kind: Kind, bytes: impl AsRef<[u8]>) -> Option<Failure> {
    step(list, |list| list.add(input(name, kind, bytes)))
}

fn list_of(files: &[(&str, Kind, &str)]) -> List {
    let mut list = List::new(0, Clock::default());
    files.iter().for_each(|&(name, kind, text)| _ = add(&mut list, name, kind, text));
    list
}

fn starts(list: &List) -> Vec<String> {
    starts_in(list.loaded().map(|(_, packed)| postcard::from_bytes(packed).unwrap()).collect())
}

fn starts_in(sources: Vec<Source>) -> Vec<String> {
    if sources.is_empty() { Vec::new() } else { fields(&Engine::new(sources), "task cycle started") }
}

fn states(list: &List) -> Vec<String> {
    let state = |source: Listed| match source.state {
        State::Loaded(_) => source.name,
        State::Waiting(_) => format!("{} waits", source.name),
        State::Rival(_) => format!("{} rivals", source.name),
        State::Refused(_) => format!("{} refused", source.name),
        State::Skipped => format!("{} skipped", source.name),
    };
    list.listed().into_iter().map(state).collect()
}

fn zip(files: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

const NIGHT: &str = "task,start,duration\npay,2026-03-17 22:00,60\n";
const OTHER: &str = "task,start,duration\nbill,2026-03-17 23:00,60\n";

#[test]
fn a_grown_file_replaces_its_older_self_and_any_other_of_that_name_is_asked_about() {
    let grown = format!("{NIGHT}tax,2026-03-18 01:00,60\n");
    let mut list = list_of(&[("a", Kind::File, NIGHT), ("a", Kind::File, &grown), ("a", Kind::File, OTHER)]);
    assert_eq!(states(&list), ["a", "a rivals"]);
    assert_eq!(starts(&list), ["pay 2026-03-17 22:00:00", "tax 2026-03-18 01:00:00"]);

    let rival = list.listed()[1].id.input;
    let mut both = list.clone();
    step(&mut both, |list| list.settle_rivalry(rival, false));
    add(&mut both, "a", Kind::File, OTHER);
    assert_eq!(states(&both), ["a", "a (2)"]);
    step(&mut list, |list| list.settle_rivalry(rival, true));
    assert_eq!(starts(&list), ["bill 2026-03-17 23:00:00"]);
}

#[test]
fn two_files_that_both_replace_a_third_can_be_told_apart() {
    let third = "task,start,duration\ntax,2026-03-18 01:00,60\n";
    let mut list = list_of(&[("a", Kind::File, NIGHT), ("a", Kind::File, OTHER), ("a", Kind::File, third)]);
    let rivals = Vec::from_iter(list.listed()[1..].iter().map(|source| source.id.input));
    step(&mut list, |list| rivals.iter().for_each(|&rival| list.settle_rivalry(rival, true)));
    assert_eq!(states(&list), ["a", "a (2)"]);
    assert_eq!(starts(&list), ["bill 2026-03-17 23:00:00", "tax 2026-03-18 01:00:00"]);
}

#[test]
fn a_replacement_gets_a_number_if_a_file_that_stays_has_its_name() {
    let mut list = list_of(&[("a", Kind::File, NIGHT), ("b", Kind::File, NIGHT)]);
    let second = list.listed()[1].id.input;
    step(&mut list, |list| list.replace(second, input("a", Kind::File, OTHER)));
    assert_eq!(states(&list), ["a", "a (2)"]);
}

#[test]
fn a_file_that_is_dropped_again_while_it_is_asked_about_is_still_asked_about() {
    for kind in [Kind::File, Kind::Saved] {
        let list = list_of(&[("a", kind, NIGHT), ("a", Kind::File, OTHER), ("a", Kind::File, OTHER)]);
        assert_eq!(states(&list), ["a", "a rivals"], "{kind:?}");
    }
}

#[test]
fn a_file_is_still_asked_about_once_its_rival_has_been_replaced() {
    let grown = format!("{NIGHT}tax,2026-03-18 01:00,60\n");
    let mut list = list_of(&[("a", Kind::File, NIGHT), ("a", Kind::File, OTHER), ("a", Kind::File, &grown)]);
    assert_eq!(states(&list), ["a", "a rivals"]);
    let rival = list.listed()[1].id.input;
    step(&mut list, |list| list.settle_rivalry(rival, true));
    assert_eq!(starts(&list), ["bill 2026-03-17 23:00:00"]);
}

#[test]
fn a_second_try_at_a_replacement_still_replaces_the_first_file() {
    let ambiguous = "task,start,duration\nbill,02/03/2026 23:00,60\n";
    let mut list = list_of(&[("a", Kind::File, NIGHT)]);
    let first = list.listed()[0].id.input;
    step(&mut list, |list| list.replace(first, input("b", Kind::File, ambiguous)));
    assert_eq!(states(&list), ["a", "b waits"]);
    assert_eq!(Vec::from_iter(list.listed().into_iter().map(|source| source.replaces)), [None, Some("a".to_owned())]);

    let mut replaced = list.clone();
    let waiting = list.listed()[1].id.input;
    step(&mut replaced, |list| list.replace(waiting, input("c", Kind::File, OTHER)));
    assert_eq!(states(&replaced), ["c"]);
    // The further row settles the order of day and month.
    add(&mut list, "b", Kind::File, format!("{ambiguous}tax,17/03/2026 01:00,60\n"));
    assert_eq!(states(&list), ["b"]);
}

#[test]
fn nothing_is_replaced_by_what_cannot_be_read() {
    let mut list = list_of(&[("a", Kind::File, NIGHT), ("search", Kind::Search, OTHER)]);
    let older = list.listed()[0].id.input;
    step(&mut list, |list| list.replace(older, input("b", Kind::File, "Dear all")));
    assert!(add(&mut list, "another search", Kind::Search, "401").is_some());
    assert_eq!(states(&list), ["a", "search", "b refused"]);
    add(&mut list, "another search", Kind::Search, NIGHT);
    assert_eq!(states(&list), ["a", "b refused", "another search"]);
}

#[test]
fn the_zone_can_change_while_a_lost_file_is_being_dropped_again() {
    let mut list = list_of(&[("a", Kind::File, NIGHT)]);
    list.inputs()[0].origin.borrow_mut().clear();
    step(&mut list, |list| {
        list.add(input("a", Kind::File, NIGHT));
        list.set_clock(Clock { zone: "Asia/Tokyo".parse().unwrap(), ..Clock::default() });
    });
    assert_eq!(starts(&list), ["pay 2026-03-17 13:00:00"]);
}

#[test]
fn a_sample_makes_way_for_a_log_and_takes_a_list_in() {
    let mut list = list_of(&[("log", Kind::Sample, NIGHT), ("work", Kind::Sample, "task,cost\na,1\n")]);
    add(&mut list, "work", Kind::File, "task,cost\nb,2\n");
    assert_eq!(Vec::from_iter(list.inputs().iter().map(|input| input.kind)), [Kind::Sample, Kind::File]);
    add(&mut list, "mine", Kind::File, OTHER);
    assert_eq!(states(&list), ["work", "mine"]);
}

#[test]
fn a_correction_that_raises_a_question_keeps_the_data_and_its_settings_for_the_answer() {
    let mut list = list_of(&[("a", Kind::File, "task,start,duration\npay,17/03/2026 22:00,60\n")]);
    let id = list.listed()[0].id.clone();
    let failure =
        step(&mut list, |list| list.correct(&id, &|settings| settings.date_order = Some(DateOrder::MonthFirst)));
    assert_eq!(failure.unwrap().question.unwrap().settings.date_order, Some(DateOrder::MonthFirst));
    assert_eq!(list.listed()[0].settings.date_order, None);
    assert_eq!(starts(&list), ["pay 2026-03-17 22:00:00"]);
}

#[test]
fn the_picker_gives_each_time_its_date_and_a_duration_its_unit() {
    let read = |table: &str, columns: &[(Role, usize)], dates: &[(Role, usize)], unit_seconds| {
        let header = table.lines().next().unwrap().split(';').map(str::to_owned).collect();
        let [columns, dates] = [columns, dates].map(|pairs| BTreeMap::from_iter(pairs.iter().copied()));
        let choices = vec![ColumnChoice { header, columns, dates, unit_seconds }];
        fields(&try_load(table, &options(|options| options.choices = choices)).unwrap(), "cycle started run_s")
    };
    let times = [(Role::Task, 0), (Role::Start, 2), (Role::End, 4)];
    let table = "Was;Am;Ab;Fertig;Um\nlong;16.03.2026;08:00;18.03.2026;09:00\n";
    assert_eq!(read(table, &times, &[(Role::Start, 1), (Role::End, 3)], None), ["2026-03-16 08:00:00 176400"]);
    let overnight = "Was;Am;Ab;Wer;Um\nlate;16.03.2026;23:00;ana;01:00\n";
    assert_eq!(read(overnight, &times, &[(Role::Start, 1), (Role::End, 1)], None), ["2026-03-16 23:00:00 7200"]);
    let lengths = [(Role::Task, 0), (Role::Start, 1), (Role::Duration, 2)];
    assert_eq!(read("Was;Ab;Lang\na;16.03.2026 08:00;90\n", &lengths, &[], Some(60.0)), ["2026-03-16 08:00:00 5400"]);
}

#[test]
fn a_name_that_repeats_in_lists_of_work_is_flagged() {
    let warnings = |engine: &Engine| worded(&engine.summary().sources.last().unwrap().warnings).join(" ");
    let first = "task,cost\na,1\nb,2\n";
    assert!(warnings(&load_all(&[first, "task,cost\nb,3\nc,1\n"])).contains("“b” is listed more than once"));
    assert!(warnings(&load("task,cost\na,1\na,2\na,3\n")).contains("2 rows repeat a name"));
    assert!(!warnings(&load_all(&[first, first])).contains("name"));
}

#[test]
fn an_office_document_is_refused_once() {
    let document = zip(&[("[Content_Types].xml", "<Types/>"), ("word/document.xml", "<w/>")]);
    assert_eq!(runlens::read("a.docx", &document[..], &ReadOptions::default()).len(), 1);
    assert!(refusal(document).contains("office document"));
}
