//! Which views get a tab. The expected ones are those of the table in docs/views.md.

use runlens::view::Page;

use crate::support::{load_all, sample_text};

fn tabs(files: &[&str]) -> String {
    let texts = Vec::from_iter(files.iter().map(|file| sample_text(file)));
    let engine = load_all(&Vec::from_iter(texts.iter().map(String::as_str)));
    Vec::from_iter(Page::tabs_for(engine.summary()).into_iter().map(Page::key)).join(" ")
}

#[test]
fn each_kind_of_data_has_its_own_few_tabs() {
    assert_eq!(tabs(&["ecflow/messages.ndjson"]), "overview timeline task compare deadlines speed-up");
    assert_eq!(tabs(&["cluster/month.txt"]), "overview timeline usage balance queue");
    assert_eq!(tabs(&["plans/work_orders.csv"]), "overview timeline task balance plan");
    assert_eq!(tabs(&["cluster/trace.tsv"]), "overview timeline task usage balance plan");
    assert_eq!(tabs(&["terminal/dispatch.csv"]), "dispatch timeline balance");
    assert_eq!(tabs(&["pilots/pilots.log"]), "pilots timeline task");
}

#[test]
fn files_with_no_attempts_have_only_the_tab_that_can_show_them() {
    assert_eq!(tabs(&["plans/machines.csv", "plans/needs.csv"]), "plan");
    assert_eq!(tabs(&["terminal/servers.csv"]), "dispatch");
    assert_eq!(tabs(&["cluster/nodes.txt"]), "overview");
}

#[test]
fn mixed_data_has_the_tabs_of_each_kind() {
    let workflow = "ecflow/messages.ndjson";
    assert_eq!(tabs(&[workflow, "cluster/suite-jobs.txt"]), "overview timeline task compare deadlines speed-up usage");
    assert_eq!(
        tabs(&[workflow, "cluster/month.txt"]),
        "overview timeline task compare deadlines speed-up usage balance queue"
    );
    assert_eq!(tabs(&["pilots/pilots.log", "terminal/dispatch.csv"]), "dispatch timeline task balance pilots");
}
