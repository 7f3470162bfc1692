//! What is fuzzed. The content decides which parser runs, so a target is the samples that lead to one.

use std::io::{Read, Write};
use std::path::Path;
use std::sync::Arc;

use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use runlens::analysis::balance::BalanceAnswer;
use runlens::analysis::detail::DetailQuery;
use runlens::analysis::history::HistoryQuery;
use runlens::analysis::overview::OverviewQuery;
use runlens::analysis::timeline::RowsQuery;
use runlens::engine::query::Question;
use runlens::model::Span;
use runlens::model::scenario::Scenario;
use runlens::present::chart::{Chart, ClockChart, DurationChart, HistogramChart, LoadChart, MarginChart, Size};
use runlens::view::View;
use runlens::{Engine, Filter, Output, ReadOptions, Report};

const SIZE: Size = Size { width: 400.0, height: 200.0 };

pub struct Target {
    pub name: &'static str,
    samples: &'static [&'static str],
    pub run: fn(&[u8]),
}

pub const TARGETS: &[Target] = &[
    Target {
        name: "messages",
        samples: &[
            "ecflow/messages.ndjson",
            "exports/search.json",
            "exports/elasticdump.ndjson",
            "exports/operated.ndjson",
        ],
        run: file,
    },
    Target {
        name: "quick-path",
        samples: &["ecflow/messages.ndjson", "exports/elasticdump.ndjson"],
        run: |input| {
            runlens::read::quick_path_agrees(input.split(|&byte| byte == b'\n'));
        },
    },
    Target { name: "exports", samples: &["exports/kibana.csv", "exports/forecast.txt"], run: file },
    Target {
        name: "server-log",
        samples: &[
            "ecflow/server.ecf.log",
            "ecflow/suite.def",
            "ecflow-hourly/server.ecf.log",
            "ecflow-hourly/suites.def",
        ],
        run: file,
    },
    Target {
        name: "sacct",
        samples: &[
            "slurm/parsable2.txt",
            "slurm/parsable.txt",
            "slurm/columns.txt",
            "slurm/jobs.json",
            "slurm-recording/24.11/comma.csv",
            "slurm-recording/24.11/delimiter.txt",
        ],
        run: file,
    },
    Target {
        name: "pbs",
        samples: &["schedulers/pbs-20260317", "schedulers/pbs-20260318", "schedulers/torque.log"],
        run: file,
    },
    Target { name: "lsf", samples: &["schedulers/lsb.acct"], run: file },
    Target {
        name: "grid-engine",
        samples: &["schedulers/grid-engine.txt", "schedulers/grid-engine.jsonl", "schedulers/univa.txt"],
        run: file,
    },
    Target { name: "swf", samples: &["schedulers/trace.swf"], run: file },
    Target {
        name: "nodes",
        samples: &["slurm-recording/24.11/sinfo-long.txt", "slurm-recording/24.11/nodes.txt"],
        run: file,
    },
    Target {
        name: "tables",
        samples: &[
            "tables/airflow.csv",
            "tables/nextflow.tsv",
            "tables/batsim.csv",
            "tables/batch.csv",
            "exports/airflow.json",
            "exports/nextflow-script.tsv",
            "cylc/six-hourly.csv",
        ],
        run: file,
    },
    Target { name: "lists", samples: &["plans/work_orders.csv", "plans/needs.csv", "plans/machines.csv"], run: list },
    Target {
        name: "terminal",
        samples: &["terminal/dispatch.csv", "terminal/servers.csv", "terminal/loads.csv", "pilots/pilots.log"],
        run: audit,
    },
    Target { name: "deadlines", samples: &["deadlines/products.csv", "deadlines/late.def"], run: deadlines },
    Target { name: "scenario", samples: &["terminal/scenario-1.json"], run: scenario },
    Target {
        name: "link",
        samples: &["links/view-1.txt", "links/data-1.txt", "links/data-2.txt", "links/data-3.txt"],
        run: link,
    },
    Target {
        name: "snapshot",
        samples: &[
            "packed/small-1.runlens",
            "packed/lists-1.runlens",
            "packed/extract-2.runlens",
            "packed/phrases-3.runlens",
            "packed/dates-3.runlens",
        ],
        run: snapshot,
    },
];

impl Target {
    /// The start of each sample, and of a snapshot its content.
    pub fn seeds(&self) -> Vec<Vec<u8>> {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples");
        let read = |name: &&str| {
            let (file, mut seed) = (std::fs::read(folder.join(name)).unwrap(), Vec::new());
            let content: Box<dyn Read> =
                if name.ends_with(".runlens") { Box::new(GzDecoder::new(&file[6..])) } else { Box::new(&file[..]) };
            content.take(4_096).read_to_end(&mut seed).unwrap();
            seed
        };
        self.samples.iter().map(read).collect()
    }
}

fn ask<Q: Question>(engine: &Engine, question: Q) -> Q::Answer {
    Q::answer_in(engine.answer(&question.into_query())).unwrap()
}

/// Reads it, and then asks and draws, since a reader can let through what breaks a later step.
fn file(input: &[u8]) {
    let zone = "Europe/Berlin".parse().unwrap();
    let mut options = ReadOptions::default();
    options.source_zone = zone;
    let engine = Engine::new(runlens::read("fuzz", input, &options).into_iter().flatten().collect());
    // A short line may rightly stand for 100,000 jobs, which would take up all the time.
    if !(1..1_000).contains(&engine.summary().attempts) {
        return;
    }
    let query = View { zone, ..View::default() }.balance_query();
    if let BalanceAnswer::Resources(balance) = ask(&engine, query) {
        let balance = Arc::new(*balance);
        LoadChart { balance: balance.clone() }.scene(SIZE);
        let scope = View { zone, ..View::default() }.scope();
        runlens::present::balance::lanes_figure(&balance, None, &scope).chart.scene(SIZE);
    }
    for report in [
        Report::Tasks,
        Report::Families(1),
        Report::Situations,
        Report::Findings,
        Report::Reasons,
        Report::Dependencies,
        Report::FindingsWithDeadlines(vec!["*=06:30".parse().unwrap()]),
    ] {
        engine.report(report, &Filter::default(), zone, Output::Csv, &mut std::io::sink()).unwrap();
    }
    let mut neutral = runlens::ReportOptions::default();
    neutral.neutral_names = true;
    for report in [Report::Html(Default::default()), Report::HandOver(neutral)] {
        let mut text = Vec::new();
        let is_html = matches!(report, Report::Html(_));
        let _ = engine.report(report, &Filter::default(), zone, Output::Table, &mut text);
        assert!(!is_html || !String::from_utf8(text).unwrap().contains("<script"));
    }
    ask(&engine, RowsQuery { row_count: 9, width: 50, ..View { zone, ..View::default() }.rows_query() });
    ask(&engine, OverviewQuery { filter: Filter::default(), zone });
    let _ = ask(&engine, View::default().compare_query());
    ask(&engine, View::default().speed_up_query());
    for now in engine.summary().log_end.into_iter().flat_map(|end| [end - Span::HOUR, end, end + Span::DAY]) {
        let then = engine.cut_at(now);
        ask(&then, View::default().now_query());
        let _ = then.check(&Default::default(), &Filter::default(), zone, Output::Csv, &mut std::io::sink());
    }
    let history = Arc::new(ask(&engine, HistoryQuery { task: None, filter: Filter::default(), zone }).unwrap());
    ask(&engine, DetailQuery { task: history.task.clone(), run: None }).unwrap();

    DurationChart { history: history.clone(), zone }.scene(SIZE);
    ClockChart { history: history.clone(), zone }.scene(SIZE);
    HistogramChart { history }.scene(SIZE);
}

/// Holds what it reads against a short log, and packs both with neutral names.
fn deadlines(input: &[u8]) {
    let run = |day| {
        format!("/global_fc/00/products/grib,2026-10-0{day},2026-10-0{day}T05:00:00Z,2026-10-0{day}T0{day}:00:00Z\n")
    };
    let log = format!("task,cycle,start,end\n{}", String::from_iter((5..10).map(run)));
    let sources = [input, log.as_bytes()].map(|file| runlens::read("fuzz", file, &ReadOptions::default()));
    let engine = Engine::new(sources.into_iter().flatten().flatten().collect());
    let mut options = runlens::PackOptions::default();
    options.neutral_names = true;
    for report in [Report::Deadlines(Vec::new()), Report::Findings, Report::Pack(options)] {
        let _ = engine.report(report, &Filter::default(), Default::default(), Output::Csv, &mut std::io::sink());
    }
    ask(&engine, RowsQuery { row_count: 9, width: 50, ..View::default().rows_query() });
    if let Some(history) = ask(&engine, View::default().deadlines_query()).history {
        MarginChart { history: Arc::new(history), zone: Default::default() }.scene(SIZE);
    }
}

/// The search for the best split would take up all the time.
fn list(input: &[u8]) {
    let files = [input, b"machine,mips\nm,100\n", b"task,size\nt,100\n"];
    let engine = Engine::new(
        files.iter().flat_map(|file| runlens::read("fuzz", *file, &ReadOptions::default())).flatten().collect(),
    );
    for keys in ["strategy=longest-first", "strategy=least-loaded&fit=yes", "strategy=qos"] {
        let report = Report::Plan(View::from_fragment(keys).unwrap().plan);
        let _ = engine.report(report, &Filter::default(), Default::default(), Output::Table, &mut std::io::sink());
    }
}

fn audit(input: &[u8]) {
    let engine = Engine::new(runlens::read("fuzz", input, &ReadOptions::default()).into_iter().flatten().collect());
    for report in [
        Report::Dispatch(Default::default()),
        Report::Simulate(Default::default()),
        Report::Pilots,
        Report::Queue(Default::default()),
        Report::Timeouts(Default::default()),
    ] {
        let _ = engine.report(report, &Filter::default(), Default::default(), Output::Csv, &mut std::io::sink());
    }
}

fn scenario(input: &[u8]) {
    let Ok(scenario) = String::from_utf8_lossy(input).parse::<Scenario>() else { return };
    // A short scenario may rightly stand for a million tasks.
    if scenario.work.iter().map(|stream| stream.per_second).sum::<f64>()
        * scenario.duration_s
        * scenario.peak.factor.max(1.0)
        < 2_000.0
    {
        audit(input);
    }
}

/// With a checksum that fits, or no change would get past it.
fn snapshot(content: &[u8]) {
    for head in [b"\x89RLN\x01\x01", b"\x89RLN\x02\x01"] {
        let mut packed = GzEncoder::new(head.to_vec(), flate2::Compression::none());
        packed.write_all(content).unwrap();
        let packed = packed.finish().unwrap();
        [file, list, audit].iter().for_each(|target| target(&packed));
    }
}

fn link(input: &[u8]) {
    if let Some(Ok(packed)) = runlens::pack::link::bytes_in(&String::from_utf8_lossy(input)) {
        file(&packed);
    }
    if let Ok(view) = View::from_fragment(&String::from_utf8_lossy(input)) {
        let written = view.to_fragment();
        assert_eq!(View::from_fragment(&written).unwrap().to_fragment(), written);
    }
}
