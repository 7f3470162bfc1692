//! One task, day by day or run by run.

use serde::{Deserialize, Serialize};

use super::filter::Filter;
use super::keys::{RunKey, TaskKey};
use super::stats::{Completed, Sample, TaskStats, late_fence, slow_fence};
use crate::model::{Attempt, Day, Run, Runs, Span, State, Task, Window, Zone};
use crate::support::sorting::Sorting;
use crate::support::text::printable;
use crate::words;

/// The charts show this many columns. The figures count all of them.
const MAX_COLUMNS: usize = 400;
const MAX_TRIES: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HistoryQuery {
    /// `None` picks one that is worth a look.
    pub task: Option<TaskKey>,
    pub filter: Filter,
    pub zone: Zone,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct History {
    pub task: TaskKey,
    pub series: Series,
    /// Whether its runs have situations worth showing.
    pub from_ecflow: bool,
    pub stats: TaskStats,
    pub columns: Vec<Column>,
    pub columns_left_out: usize,
    /// On how many more days it ran than an extract holds. They have no column.
    pub days_not_held: usize,
    pub histogram: Histogram,
}

/// What the columns are.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Series {
    Days,
    Runs,
    /// A task that ran once has no history, so it stands among the others of this group.
    Peers(String),
}

/// One run, or a day on which the task did not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Column {
    pub task: TaskKey,
    /// Its day, or when it began.
    pub label: String,
    pub short_label: String,
    pub run: RunKey,
    pub situation: State,
    /// The last of them, if there are very many.
    pub tries: Vec<Try>,
    pub attempts: usize,
    /// How long after its usual time it first started, if that stands out.
    pub late: Option<Span>,
}

impl Column {
    pub fn extent(&self) -> Option<Window> {
        self.tries
            .iter()
            .map(|Try { attempt, .. }| Window::new(attempt.first_time(), attempt.last_time()))
            .reduce(Window::union)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Try {
    pub attempt: Attempt,
    /// Where it is drawn, counted from the cycle's midnight.
    pub clock: (Span, Span),
    /// How much longer than the median it ran, if that stands out.
    pub slow: Option<Span>,
}

/// Run times of completed attempts. Bin `n` is from `from + n × width` up to the next.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    pub from: Span,
    pub width: Span,
    pub counts: Vec<usize>,
}

impl Histogram {
    fn of(run_times: &Sample) -> Histogram {
        let values = run_times.values();
        let (least, most) = (values[0], values[values.len() - 1]);
        let bins = (2.5 * (values.len() as f64).sqrt()).clamp(6.0, 40.0);
        let width = Span::round_step((most - least).max(most.scaled(0.05)).scaled(1.0 / bins));
        let from = Span(least.0 / width.0 * width.0);
        let bin = |value: Span| ((value - from).0 / width.0) as usize;
        let mut counts = vec![0; (bin(most) + 1).max(6)];
        for &value in values {
            counts[bin(value)] += 1;
        }
        Histogram { from, width, counts }
    }

    pub fn edge(&self, bin: usize) -> Span {
        self.from + self.width.scaled(bin as f64)
    }
}

/// The days from the first cycle loaded to the last, within the filter's range.
pub(crate) fn calendar((first, last): (Day, Day), filter: &Filter) -> impl DoubleEndedIterator<Item = Day> + use<> {
    let end = last.plus(1);
    filter.from.map_or(first, |from| from.max(first)).until(filter.to.map_or(end, |to| to.min(end)))
}

impl Series {
    fn of(runs: &Runs, task: &Task) -> Series {
        match runs.runs_of(task) {
            _ if task.daily => Series::Days,
            [_] => Series::Peers(runs.names.get(task.group).to_owned()),
            _ => Series::Runs,
        }
    }
}

impl History {
    pub(crate) fn of(runs: &Runs, task: &Task, loaded: (Day, Day), query: &HistoryQuery) -> History {
        let HistoryQuery { filter, zone, .. } = query;
        let (zone, series) = (*zone, Series::of(runs, task));
        let tasks = match series {
            Series::Peers(_) => runs.tasks().iter().filter(|other| other.is_peer_of(task)).collect(),
            _ => vec![task],
        };
        let mut all: Vec<(&Task, &Run)> =
            tasks.into_iter().flat_map(|task| filter.runs(runs, task).iter().map(move |run| (task, run))).collect();
        let began = |run: &Run| runs.attempts(run)[0].first_time();
        all.order_by_number(|(_, run)| began(run).nanos());
        let stats = match series {
            Series::Peers(_) => TaskStats::of(runs, all.iter().map(|&(_, run)| run), false, zone),
            _ => TaskStats::of_task(runs, task, filter, zone),
        };
        let Completed { run_times, starts } = Completed::of(runs, all.iter().map(|&(_, run)| run), zone);
        let starts = starts.filter(|_| task.daily);
        let in_one_day =
            all.first().zip(all.last()).is_some_and(|(first, last)| began(last.1) - began(first.1) < Span::DAY);
        let (slow_from, late_from) = (run_times.as_ref().and_then(slow_fence), starts.as_ref().and_then(late_fence));
        let excess = |value: Option<Span>, fence: Option<Span>, usual: Option<Span>| {
            if value? > fence? { Some(value? - usual?) } else { None }
        };

        let missing = |day: Day| Column {
            task: TaskKey::of(runs, task),
            label: words::day(day),
            short_label: words::short_date(day.date()),
            run: RunKey::on(day),
            situation: State::Initial,
            tries: vec![],
            attempts: 0,
            late: None,
        };
        let ran = |task: &Task, run: &Run| {
            let attempts = runs.attempts(run);
            let tries = runs.drawn(run).skip(attempts.len().saturating_sub(MAX_TRIES)).map(|(attempt, drawn)| Try {
                attempt: *attempt,
                clock: (zone.clock(run.cycle, attempt.started.unwrap_or(drawn.from)), zone.clock(run.cycle, drawn.to)),
                slow: excess(attempt.completed_in(), slow_from, stats.median),
            });
            let start = attempts.iter().find_map(|attempt| attempt.started).map(|time| zone.clock(run.cycle, time));
            let late = excess(start, late_from, stats.usual_start);
            let mut column = Column {
                task: TaskKey::of(runs, task),
                run: RunKey::of(runs, task, run),
                situation: runs.situation(run).state,
                tries: tries.collect(),
                attempts: runs.number_of(run, attempts.len() - 1),
                late,
                ..missing(run.cycle)
            };
            if !task.daily {
                column.label = words::moment(began(run), zone);
                if in_one_day {
                    column.short_label = zone.wall(began(run)).format("%H:%M:%S").to_string();
                }
            }
            column
        };
        let mut days_not_held = 0;
        let (columns, count): (Vec<Column>, usize) = if task.daily {
            let mut days: Vec<Day> = calendar(loaded, filter).collect();
            days_not_held = days.extract_if(.., |day| task.left_out.has(*day)).count();
            let on = |&day: &Day| runs.runs_on(task, day).first().map_or_else(|| missing(day), |run| ran(task, run));
            (days[days.len().saturating_sub(MAX_COLUMNS)..].iter().map(on).collect(), days.len())
        } else {
            // The chosen task's own latest run must be among them.
            let own = all.iter().rposition(|&(other, _)| std::ptr::eq(other, task)).unwrap_or(0);
            let first = own.saturating_sub(MAX_COLUMNS / 2).min(all.len().saturating_sub(MAX_COLUMNS));
            (all[first..].iter().take(MAX_COLUMNS).map(|&(task, run)| ran(task, run)).collect(), all.len())
        };
        History {
            task: TaskKey::of(runs, task),
            series,
            from_ecflow: runs.is_from_ecflow(task),
            stats,
            columns_left_out: count - columns.len(),
            days_not_held,
            columns,
            histogram: run_times.as_ref().map(Histogram::of).unwrap_or_default(),
        }
    }

    /// The latest column with a run time in this bin of the histogram.
    pub fn latest_in(&self, bin: usize) -> Option<&Column> {
        let bin = self.histogram.edge(bin)..self.histogram.edge(bin + 1);
        let fits = |attempt: &Try| attempt.attempt.completed_in().is_some_and(|run_time| bin.contains(&run_time));
        self.columns.iter().rfind(|column| column.tries.iter().any(fits))
    }

    /// "Late on 25 Oct, by 1 h 14 min. Needed another try on 2 days."
    pub fn sentence(&self) -> String {
        match &self.series {
            Series::Days => self.about_days(),
            Series::Runs => format!(
                "It ran {}, with no daily cycle. {}{}",
                words::counted(self.stats.runs, "time"),
                self.about_runs(),
                if self.seems_nightly() {
                    " If it runs once a night, around midnight, move the start of the day in Sources."
                } else {
                    ""
                }
            ),
            Series::Peers(_) if self.stats.runs <= 1 => "It ran once.".to_owned(),
            Series::Peers(group) => {
                let of =
                    if group.is_empty() { "that have no group".to_owned() } else { format!("of {}", printable(group)) };
                format!(
                    "It ran once, so it is shown among the {} {of}. {}",
                    words::counted(self.stats.runs, "run"),
                    self.about_runs()
                )
            }
        }
    }

    fn seems_nightly(&self) -> bool {
        let gaps = self.columns.windows(2).filter_map(|pair| Some(pair[1].extent()?.from - pair[0].extent()?.from));
        self.columns.len() >= 5
            && Sample::new(gaps).is_some_and(|gaps| (gaps.quantile(0.25) - Span::DAY).abs() < Span::HOUR)
    }

    fn about_runs(&self) -> String {
        let count =
            |test: fn(&Try) -> bool| self.columns.iter().filter(|column| column.tries.last().is_some_and(test)).count();
        let found = [
            (count(|last| last.attempt.outcome.is_bad()), "ended badly"),
            (count(|last| last.slow.is_some()), "ran far longer than the median"),
        ];
        let found: Vec<String> = found
            .iter()
            .filter(|(count, _)| *count > 0)
            .map(|(count, what)| format!("{} {what}", words::count(*count)))
            .collect();
        if found.is_empty() {
            "No run stands out.".to_owned()
        } else {
            format!("Of those shown, {}.", found.join(", and "))
        }
    }

    fn about_days(&self) -> String {
        let mut sentences = Vec::new();
        let mut remark = |what: &str, amount: &dyn Fn(&Column) -> Option<Span>| {
            let found: Vec<(Span, Day)> =
                self.columns.iter().filter_map(|column| Some((amount(column)?, column.run.cycle))).collect();
            let Some(&(most, day)) = found.iter().max() else { return };
            let (day, days) = (words::short_date(day.date()), words::counted(found.len(), "day"));
            sentences.push(match (found.len(), most) {
                (1, Span::ZERO) => format!("{what} on {day}."),
                (_, Span::ZERO) => format!("{what} on {days}."),
                (1, _) => format!("{what} on {day}, by {}.", words::rough_span(most)),
                _ => format!("{what} on {days}, by up to {} on {day}.", words::rough_span(most)),
            });
        };
        remark("Late", &|column| column.late);
        remark("Slow", &|column| column.tries.iter().filter_map(|attempt| attempt.slow).max());
        remark("Tried more than once", &|column| (column.attempts > 1).then_some(Span::ZERO));
        remark("Ended badly", &|column| {
            column.tries.last().filter(|last| last.attempt.outcome.is_bad()).map(|_| Span::ZERO)
        });
        remark("Did not run", &|column| (column.attempts == 0).then_some(Span::ZERO));
        if self.days_not_held > 0 {
            sentences.push(format!(
                "This extract leaves out {} on which it ran. Only the usual start and end count them.",
                words::counted(self.days_not_held, "day")
            ));
        }
        if sentences.is_empty() { "No run stands out.".to_owned() } else { sentences.join(" ") }
    }
}
