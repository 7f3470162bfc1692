//! Slurm's lists of nodes, from `sinfo` and `scontrol show nodes`. `docs/schedulers.md` has the rules.

use foldhash::HashMap;

use super::batch::lines::{self, Counted, Line, SEARCHED_LINES, stops_short};
use super::batch::values::not_a_number;
use crate::model::{Name, NodeSize, ProblemKind, Source, hostlist};
use crate::read::description::{Description, RecordKind, Times};
use crate::read::error::{Flaw, ReadError, RecordError};
use crate::read::intake::Intake;
use crate::read::lookahead::Lookahead;
use crate::read::options::ReadOptions;
use crate::read::reader::{Reader, TextReader};
use crate::support::limits;
use crate::words::phrase;

pub const FORMAT: Description = Description {
    name: || phrase!(format_node_list),
    record: RecordKind::Host,
    times: Times::None,
    row_origin: None,
    export_command: Some(EXPORT_COMMAND),
    readers: &[
        Reader::Text(TextReader { recognise: recognise_sinfo, read: read_sinfo, pieces: None }),
        Reader::Text(TextReader { recognise: recognise_scontrol, read: read_scontrol, pieces: None }),
    ],
};

const EXPORT_COMMAND: &str = "sinfo --Node --long";
/// The headings that `sinfo` can print. A table with any other is not its own.
const HEADINGS: &str = "ACTIVE_FEATURES ALLOCMEM ALLOCNODES AVAIL AVAIL_FEATURES CLUSTER COMMENT CORES CPUS CPUS(A/I/O/T) \
    CPU_LOAD DEFAULTTIME EXTRA FEATURES FREE_MEM GRES GRES_USED GROUPS HOSTNAMES JOB_SIZE MAX_CPUS_PER_NODE MEMORY NODELIST \
    NODES NODES(A/I) NODES(A/I/O/T) NODE_ADDR OVERSUBSCRIBE PARTITION PORT PREEMPT_MODE PRIO_JOB_FACTOR PRIO_TIER REASON \
    RESERVATION ROOT S:C:T SHARE SOCKETS STATE THREADS TIMELIMIT TIMESTAMP TMP_DISK USER VERSION WEIGHT";
/// A narrow column cuts its heading, as in `AVAIL_FE`, but leaves at least this much.
const SHORTEST_CUT_HEADING: usize = 5;
/// These columns hold free text, so blanks cannot tell the columns after them apart.
const FREE_TEXT: [&str; 3] = ["REASON", "COMMENT", "EXTRA"];

/// The nodes so far, each with its cores, or 0 if those are not known.
#[derive(Default)]
struct Nodes {
    index: HashMap<Name, usize>,
    /// How many names the lists have stood for, with those that came again.
    spelled_out: usize,
}

impl Nodes {
    fn add(&mut self, field: &str, list: &str, cores: u32, intake: &mut Intake) -> Result<Counted, RecordError> {
        let bad_list = || Flaw::showing_value(ProblemKind::BadValue, field, list);
        intake.node_list(list)?.filter(|_| !list.ends_with('+')).ok_or_else(bad_list)?;
        for name in hostlist::names(list) {
            self.spelled_out += 1;
            let name = intake.name(name);
            let nodes = &mut intake.source.inventory.nodes;
            let index = *self.index.entry(name).or_insert_with(|| {
                nodes.push(NodeSize { name, cores });
                nodes.len() - 1
            });
            nodes[index].cores = nodes[index].cores.max(cores);
        }
        if self.spelled_out > limits::RESOURCES { Err(ReadError::TooManyRows.into()) } else { Ok(Counted::No) }
    }
}

fn finish(mut intake: Intake) -> Result<Source, ReadError> {
    let nodes = &intake.source.inventory.nodes;
    intake.source.info.records = nodes.len() as u64;
    if nodes.iter().any(|node| node.cores == 0) {
        intake.warn(phrase!(read_warning_nodes_without_cores, command = EXPORT_COMMAND));
    }
    intake.finish()
}

struct Header {
    /// `None` if blanks stand between the columns.
    separator: Option<char>,
    headings: Vec<String>,
    /// The index of the column with the nodes' names.
    names: usize,
}

impl Header {
    fn parse(line: &str) -> Option<Header> {
        let is_known = |cell: &str| {
            let is_cut = |heading: &str| cell.len() >= SHORTEST_CUT_HEADING && heading.starts_with(cell);
            cell.is_empty() || HEADINGS.split(' ').any(|heading| heading == cell || is_cut(heading))
        };
        let separator = ['|', ';', ',', '\t'].into_iter().find(|&separator| line.contains(separator));
        let headings = cells(line, separator).map(|cell| Some(cell.to_ascii_uppercase()).filter(|cell| is_known(cell)));
        let headings: Vec<String> = headings.collect::<Option<_>>()?;
        // Jobs name a node as NODELIST does, which its host name need not match.
        let names = ["NODELIST", "HOSTNAMES"].iter().find_map(|name| headings.iter().position(|own| own == name))?;
        Some(Header { separator, headings, names })
    }

    fn add_row(&self, line: Line, nodes: &mut Nodes, intake: &mut Intake) -> Result<Counted, RecordError> {
        let mut row = Vec::from_iter(cells(line.text, self.separator));
        let width = self.headings.len();
        let is_free_text = |heading: &String| FREE_TEXT.contains(&heading.as_str());
        if let Some(free) = self.headings.iter().position(is_free_text).filter(|_| row.len() > width) {
            row.drain(free + 1..=free + row.len() - width);
        }
        let cell = |heading: &str| row.get(self.headings.iter().position(|own| own == heading)?).copied();
        // A partition can be empty.
        if cell("NODES") == Some("0") {
            return Ok(Counted::No);
        } else if row.len() < width {
            return Err(stops_short().into());
        } else if row.len() > width {
            let fields = row.len();
            return Err(
                Flaw::new(ProblemKind::BadRow, move || phrase!(read_cause_too_many_fields, fields, width)).into()
            );
        }
        let list = row[self.names];
        // A plus means that the nodes of this row differ, and have at least so many.
        let count = |field, text: &str| {
            if text.ends_with('+') { Ok(0) } else { text.parse::<u32>().map_err(|_| not_a_number(field, text)) }
        };
        let cores = match (cell("CPUS"), cell("CPUS(A/I/O/T)"), cell("S:C:T")) {
            (Some(cpus), ..) => count("CPUS", cpus)?,
            (_, Some(by_state), _) if hostlist::count(list) == Some(1) => {
                count("CPUS(A/I/O/T)", by_state.rsplit('/').next().unwrap_or(by_state))?
            }
            (.., Some(layout)) => layout
                .split(':')
                .try_fold(1, |product, part| count("S:C:T", part).map(|own| own.saturating_mul(product)))?,
            _ => 0,
        };
        nodes.add(&self.headings[self.names], list, cores, intake)
    }
}

fn cells(line: &str, separator: Option<char>) -> impl Iterator<Item = &str> {
    let is_boundary = move |next: char| separator.map_or(next.is_ascii_whitespace(), |separator| next == separator);
    let cells = line.split(is_boundary).map(|cell| cell.trim().trim_matches('"'));
    cells.filter(move |cell| separator.is_some() || !cell.is_empty())
}

/// `sinfo --long` begins with the date, and `--clusters` with the cluster's name.
fn is_sinfo_title(line: &str) -> bool {
    line.starts_with("CLUSTER: ") || chrono::NaiveDateTime::parse_from_str(line, "%a %b %e %T %Y").is_ok()
}

fn recognise_sinfo(head: &[u8], _: &ReadOptions) -> bool {
    // A title, or the command itself, may stand above the header.
    const LINES_TO_HEADER: usize = 4;
    lines::in_head(head).take(LINES_TO_HEADER).any(|line| Header::parse(&line).is_some())
}

fn read_sinfo(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut nodes = Nodes::default();
    let mut header = None;
    lines::read_each(&mut intake, input, |line, intake| {
        match (Header::parse(line.text), &header) {
            (Some(next), _) => header = Some(next),
            _ if is_sinfo_title(line.text) => {}
            (None, Some(header)) => return header.add_row(line, &mut nodes, intake),
            (None, None) => intake.remark(phrase!(read_remark_title, line = (intake.line + 1).to_string())),
        }
        Ok(Counted::No)
    })?;
    finish(intake)
}

fn value<'a>(line: &'a str, key_and_equals: &str) -> Option<&'a str> {
    line.split_ascii_whitespace().find_map(|field| field.strip_prefix(key_and_equals))
}

/// `slurm.conf` has `NodeName` too, but no `CPUTot`.
fn recognise_scontrol(head: &[u8], _: &ReadOptions) -> bool {
    let mut lines = lines::in_head(head).take(SEARCHED_LINES).skip_while(|line| !line.starts_with("NodeName="));
    lines.any(|line| value(&line, "CPUTot=").is_some())
}

fn read_scontrol(mut intake: Intake, input: &mut Lookahead) -> Result<Source, ReadError> {
    let mut nodes = Nodes::default();
    // This is the name and the line of the node whose cores are yet to come.
    let mut latest: Option<(String, u64)> = None;
    let report_lack = |node: Option<(String, u64)>, intake: &mut Intake| {
        if let Some((name, line)) = node {
            intake.report_on_line(line, Flaw::missing("CPUTot"), name.as_bytes());
        }
    };
    lines::read_each(&mut intake, input, |line, intake| {
        if let Some(name) = value(line.text, "NodeName=").filter(|_| line.text.starts_with("NodeName=")) {
            report_lack(latest.replace((name.to_owned(), intake.line)), intake);
        }
        let Some(cpus) = value(line.text, "CPUTot=") else { return Ok(Counted::No) };
        let (name, _) = latest.take().ok_or_else(|| Flaw::missing("NodeName"))?;
        if line.may_be_cut && line.text.rsplit(' ').next().is_some_and(|last| last.starts_with("CPUTot=")) {
            return Err(stops_short().into());
        }
        nodes.add("NodeName", &name, cpus.parse().map_err(|_| not_a_number("CPUTot", cpus))?, intake)
    })?;
    report_lack(latest, &mut intake);
    finish(intake)
}
