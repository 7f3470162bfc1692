//! What a report and a note must not hold: markup from a name, a reason, or a name that was to be replaced.

use std::collections::BTreeSet;

use serde_json::Value;

use super::*;
use crate::packing::{follow, link, packing};

fn both(engine: &Engine, keys: &str, options: &ReportOptions) -> String {
    html(engine, keys, options) + &written(engine, Report::HandOver(options.clone()), keys).unwrap()
}

/// Twelve days of a task that fails for good on the last two.
fn failing(task: &str, reason: &str) -> Engine {
    let mut log = String::new();
    for day in 10..22 {
        let (end, args) = if day < 20 { ("complete", &[][..]) } else { ("abort", &[reason][..]) };
        for (clock, command, args) in [("04:00", "submit", &[][..]), ("04:01", "init", &[]), ("04:30", end, args)] {
            let time = format!("2026-10-{day}T{clock}:00Z");
            log += &format!("{}\n", message(task, &format!("202610{day}"), &time, command, "", args));
        }
    }
    load(log)
}

#[test]
fn hostile_names_add_no_tag_and_no_line() {
    const HOSTILE: &str = "</text></svg></title><script>alert(1)</script><img src=x onerror=\"a()\">&lt;'\n\u{202e}";
    let tags = |html: &str| {
        let name = |tag: &str| tag.split([' ', '>']).next().unwrap().to_owned();
        BTreeSet::from_iter(html.split('<').skip(1).map(name))
    };
    let options = choices(|options| {
        options.reasons = true;
        options.deadlines = vec!["*=05:00".parse().unwrap()];
    });
    let [plain, hostile] = ["name", HOSTILE].map(|name| failing(&format!("/s/{name}"), name));
    let report = html(&hostile, "filter=%3Cscript%3E", &options);
    assert_eq!(tags(&report), tags(&html(&plain, "filter=name", &options)));
    assert_says(&report, &["&lt;script&gt;alert(1)", "&amp;lt;'\\n\\u{202e}", "default-src 'none'"]);
    assert!(!report.contains("<script") && !report.contains('\u{202e}'));

    let [plain, hostile] = [plain, hostile].map(|engine| written(&engine, Report::HandOver(options.clone()), ""));
    assert_eq!(hostile.unwrap().lines().count(), plain.unwrap().lines().count());
}

#[test]
fn reasons_stay_out_unless_they_are_asked_for() {
    let engine = failing("/s/t", "login failed with hunter-two");
    for (neutral_names, reasons) in [(false, false), (true, false), (false, true), (true, true)] {
        let options = choices(|options| {
            options.neutral_names = neutral_names;
            options.reasons = reasons;
            options.deadlines = vec!["/s/t=05:00".parse().unwrap()];
        });
        let report = html(&engine, "", &options);
        let note = written(&engine, Report::HandOver(options), "").unwrap();
        assert_eq!([&report, &note].map(|text| text.contains("hunter")), [reasons; 2]);
        // Without its text, a reason keeps its figures: two attempts of 29 minutes.
        assert_eq!(text_of(&report).contains("|Reason 1|2|58 min|"), !reasons);
    }
}

#[test]
fn neutral_names_give_away_no_name_and_change_no_figure() {
    let cases = [
        (&[RECORDING, "deadlines/products.csv", "ecflow/suite.def"][..], "from=2026-10-26&filter=global_fc/00"),
        (&CLUSTER, "from=2026-03-16&where=partition%3Dcompute"),
        (&["cluster/trace.tsv"], ""),
        (&TERMINAL, ""),
    ];
    for (names, keys) in cases {
        let read = |name: &&str| runlens::read("secret_file", sample_text(name).as_bytes(), &in_zone("Asia/Shanghai"));
        let engine = Engine::new(names.iter().flat_map(read).map(Result::unwrap).collect());
        let is_terminal = names == TERMINAL;
        let mut secrets = BTreeSet::from(["secret_file".to_owned()]);
        for row in rows(&engine, Report::Runs) {
            // The standard's own names for a terminal's work stay.
            let fields = ["server", "user", "account", "process", "partition", "task"].map(|field| &row[field]);
            let fields = fields.into_iter().filter(|_| !is_terminal).chain(row["resources"].as_array().unwrap());
            secrets.extend(fields.filter_map(Value::as_str).map(str::to_owned));
        }
        secrets.extend(["global_fc", "disseminate", "products", "var4d"].map(str::to_owned));
        // A name such as "gpu" or "test" is a word of the report itself, and "user01" the start of a neutral name.
        let is_in = |text: &str, name: &str| {
            text.match_indices(name).any(|(at, _)| !text[at + name.len()..].starts_with(char::is_alphanumeric))
        };
        let catalogue = crate::catalogue::texts_of("words/en", "ftl").concat();
        secrets.retain(|name| !catalogue.contains(name.as_str()) || name == "products");

        let real = both(&engine, keys, &ReportOptions::default());
        let neutral = both(&engine, keys, &choices(|options| options.neutral_names = true));
        assert!(secrets.iter().filter(|name| is_in(&real, name)).count() >= 3, "{names:?}");
        // The style sheet has words such as "align", and nothing of the data.
        let (head, rest) = neutral.split_once("<style>").unwrap();
        let outside_style = [head, rest.split_once("</style>").unwrap().1].concat();
        assert_eq!(secrets.iter().find(|name| is_in(&outside_style, name)), None);
        // Deadlines with as many misses come in the order of their names.
        let [mut renamed, mut named] = [headline_values(&neutral), headline_values(&real)];
        renamed.sort_unstable();
        named.sort_unstable();
        assert_eq!(renamed, named);
        assert_eq!(sections(&neutral), sections(&real));
    }
}

#[test]
fn a_filter_on_one_users_share_of_a_name_picks_the_same_jobs_under_neutral_names() {
    let job = |id, user| format!("{id}|bash|{user}|2026-03-02T0{id}:00:00|2026-03-02T0{id}:30:00|COMPLETED|4\n");
    let engine = load(format!("JobID|JobName|User|Start|End|State|NCPUS\n{}{}", job(1, "ada"), job(2, "bob")));
    let neutral = choices(|options| options.neutral_names = true);
    for keys in ["filter=ada", "where=user%3Dada"] {
        assert_says(&html(&engine, keys, &neutral), &["One job used 2 core hours."]);
        let (opened, shared) = follow(&link(&engine, packing(&format!("view=overview&{keys}"), false, true)));
        let starts = filtered_rows(&opened, Report::Runs, &shared.filter).into_iter().map(|row| row["started"].clone());
        assert_eq!(Vec::from_iter(starts), ["2026-03-02T01:00:00Z"], "{keys}");
    }
}

#[test]
fn a_filter_on_a_server_or_on_its_host_picks_the_same_runs_under_neutral_names() {
    let on_first = day("/s/a", "0 submit, 4 init, 9 complete");
    let engine = load([on_first.replace("31071", "31072"), on_first.replace("login", "other"), on_first].concat());
    for (server, runs) in [("login", 2), ("login:31072", 1), ("nowhere", 0)] {
        let view = format!("view=overview&server={server}");
        let neutral = written(&engine, Report::Html(choices(|options| options.neutral_names = true)), &view);
        assert_eq!(neutral.is_ok(), written(&engine, Report::Html(ReportOptions::default()), &view).is_ok());
        let (opened, shared) = follow(&link(&engine, packing(&view, false, true)));
        assert_eq!(filtered_rows(&opened, Report::Runs, &shared.filter).len(), runs, "{server}");
    }
}
