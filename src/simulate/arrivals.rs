//! The tasks that a simulation is given: generated, or taken from a log. They do not depend on the
//! servers, so two pools meet the very same work.

use fastrand::Rng;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use crate::analysis::error::QueryError;
use crate::analysis::stats::Sample;
use crate::model::scenario::{Scenario, Stream};
use crate::model::standard::{Class, Content, DispatchStatus};
use crate::model::{DispatchedTask, JobId, Name, Names, Runs, Span, Time, Window};
use crate::support::limits;
use crate::support::sorting::Sorting;
use crate::words;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Arrival {
    /// As it is on receipt.
    pub task: DispatchedTask,
    pub run: Span,
    pub memory_mb: f32,
    pub gpu: bool,
    pub fails: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Arrivals {
    pub names: Names,
    /// In order of receipt.
    pub all: Vec<Arrival>,
    /// A scenario's seconds count from its start.
    pub window: Window,
}

fn received(time: Time, class: Class, content: Name) -> DispatchedTask {
    DispatchedTask {
        id: JobId::NONE,
        class,
        content,
        priority: Some(class.lowest_priority()),
        module: Name::EMPTY,
        source: Name::EMPTY,
        server: Name::EMPTY,
        received: time,
        assigned: None,
        responded: None,
        ended: None,
        status: DispatchStatus::Received,
        bytes: None,
        reassignments: 0,
    }
}

impl Arrivals {
    pub fn generated(scenario: &Scenario) -> Arrivals {
        let start = scenario.start.as_deref().and_then(Time::from_rfc3339).unwrap_or(Time::ZERO);
        let window = Window::new(start, start + Span::from_secs_f64(scenario.duration_s));
        let mut arrivals = Arrivals { names: Names::default(), all: Vec::new(), window };
        let mut seeds = Rng::with_seed(scenario.seed.into());
        scenario.work.iter().for_each(|stream| arrivals.generate(scenario, stream, seeds.fork()));
        arrivals.all.order_by_number(|arrival| arrival.task.received.nanos());
        arrivals.all.iter_mut().zip(1..).for_each(|(arrival, number)| arrival.task.id = JobId::number(number));
        arrivals
    }

    fn generate(&mut self, scenario: &Scenario, stream: &Stream, mut random: Rng) {
        let known = Content::named(&stream.content);
        let class = stream.class.or(known.map(|content| content.class)).unwrap_or(Class::Other);
        let blank = received(self.window.from, class, self.names.intern(Content::usual_name(&stream.content)));
        let task = DispatchedTask {
            priority: stream.priority.or(known.map(|content| content.priority)).or(blank.priority),
            module: self.names.intern(&stream.module),
            source: self.names.intern(&stream.source),
            bytes: Some(stream.bytes.into()),
            ..blank
        };
        // This logarithm is the same on every machine, and the system's is not.
        let exponential = |random: &mut Rng| -libm::log(1.0 - random.f64());
        let mut stretched = exponential(&mut random) / stream.per_second;
        while stretched < scenario.peak.stretched(scenario.duration_s) {
            let run_ms = stream.run_ms * if stream.fixed { 1.0 } else { exponential(&mut random) };
            self.all.push(Arrival {
                task: DispatchedTask {
                    received: self.window.from + Span::from_secs_f64(scenario.peak.squeezed(stretched)),
                    ..task
                },
                run: Span::from_secs_f64(run_ms / 1e3),
                memory_mb: stream.memory_mb as f32,
                gpu: stream.gpu,
                fails: random.f64() < stream.failure_rate,
            });
            stretched += exponential(&mut random) / stream.per_second;
        }
    }

    /// The dispatch table's tasks or, with none, the attempts of any log.
    pub fn replayed(runs: &Runs) -> Result<Arrivals, QueryError> {
        let count = if runs.terminal.tasks.is_empty() { runs.all_attempts().len() } else { runs.terminal.tasks.len() };
        if count > limits::SIMULATED {
            return Err(QueryError(format!(
                "replay: the log has more tasks than the limit of {}.",
                words::count(limits::SIMULATED)
            )));
        }
        let mut names = Names::default();
        let mut rename = |name| names.intern(runs.names.get(name));
        let logged = if runs.terminal.tasks.is_empty() { of_attempts(runs) } else { of_table(&runs.terminal.tasks) };
        let arrival = |(task, run, fails): (DispatchedTask, Span, bool)| Arrival {
            task: task.renamed(&mut rename),
            run,
            memory_mb: 0.0,
            gpu: false,
            fails,
        };
        let mut all: Vec<Arrival> = logged.into_iter().map(arrival).collect();
        all.order_by_number(|arrival| arrival.task.received.nanos());
        let nothing = || QueryError("replay: is true, and no log is loaded in which a task ran.".to_owned());
        let (first, last) = all.first().zip(all.last()).ok_or_else(nothing)?;
        Ok(Arrivals { names, window: Window::new(first.task.received, last.task.received), all })
    }

    /// The tenth of the time in which the most work arrives, in whole seconds from the start.
    pub fn peak(&self) -> (f64, f64) {
        let mut work = [0.0; 100];
        for arrival in &self.all {
            work[((self.window.share_of(arrival.task.received) * 100.0) as usize).min(99)] += arrival.run.secs_f64();
        }
        let tenths = work.windows(10).map(|tenth| tenth.iter().sum::<f64>()).enumerate();
        let (first, seconds) =
            (tenths.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(first, _)| first), self.window.length().secs_f64());
        ((seconds * first as f64 / 100.0).floor(), (seconds * (first + 10) as f64 / 100.0).ceil())
    }
}

/// Each with its run time, and whether it failed. One that never ran takes the median of its content.
fn of_table(tasks: &[DispatchedTask]) -> Vec<(DispatchedTask, Span, bool)> {
    let mut run_times = HashMap::<Option<(Class, Name)>, Vec<Span>>::default();
    for (task, run) in tasks.iter().filter_map(|task| Some((task, task.run_time()?))) {
        [Some((task.class, task.content)), None]
            .into_iter()
            .for_each(|content| run_times.entry(content).or_default().push(run));
    }
    let medians: HashMap<_, _> =
        run_times.into_iter().filter_map(|(content, runs)| Some((content, Sample::new(runs)?.quantile(0.5)))).collect();
    let again = |task: &DispatchedTask| {
        let run = task.run_time().or(medians.get(&Some((task.class, task.content))).or(medians.get(&None)).copied())?;
        let (blank, DispatchedTask { id, priority, module, source, bytes, .. }) =
            (received(task.received, task.class, task.content), *task);
        Some((
            DispatchedTask { id, priority: priority.or(blank.priority), module, source, bytes, ..blank },
            run,
            task.status == DispatchStatus::Failed,
        ))
    };
    tasks.iter().filter_map(again).collect()
}

fn of_attempts(runs: &Runs) -> Vec<(DispatchedTask, Span, bool)> {
    let attempts = runs
        .tasks()
        .iter()
        .flat_map(|task| runs.attempts_in(runs.runs_of(task)).iter().map(move |attempt| (task, attempt)));
    let again = attempts.zip(1..).filter_map(|((task, attempt), number)| {
        let blank = received(attempt.first_time(), Class::Other, task.path);
        Some((
            DispatchedTask { id: JobId::number(number), module: task.group, ..blank },
            attempt.run_time()?,
            attempt.outcome.is_bad(),
        ))
    });
    again.collect()
}
