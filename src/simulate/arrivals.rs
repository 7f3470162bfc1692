//! The tasks that arrive in a simulation. They do not depend on the servers, so two pools meet the very same work.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::model::scenario::{Scenario, Stream};
use crate::model::standard::{Class, Content, DispatchStatus};
use crate::model::{DispatchedTask, JobId, Name, Names, Span, Time, Window};
use crate::support::sorting::Sorting;

/// To find the peak, the time is cut into this many equal slices.
const SLICES: usize = 100;
/// The peak is this many slices long.
const SLICES_IN_PEAK: usize = 10;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Arrival {
    /// The task's row as it is on receipt.
    pub task: DispatchedTask,
    pub run_time: Span,
    pub memory_mb: f32,
    pub needs_gpu: bool,
    /// Whether it fails at the end of its run.
    pub fails: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Arrivals {
    pub names: Names,
    /// The tasks are in order of receipt.
    pub all: Vec<Arrival>,
    /// The period in which tasks arrive. A scenario's seconds count from its start.
    pub window: Window,
}

/// The tenth of the time in which the most run time arrives, in whole seconds from the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeakPeriod {
    pub from_s: f64,
    pub to_s: f64,
}

/// The row of a task that has just been received, with the lowest priority of its class.
pub(super) fn received_task(received: Time, class: Class, content: Name) -> DispatchedTask {
    DispatchedTask {
        id: JobId::NONE,
        class,
        content,
        priority: Some(class.lowest_priority()),
        module: Name::EMPTY,
        source: Name::EMPTY,
        server: Name::EMPTY,
        received,
        assigned: None,
        responded: None,
        ended: None,
        status: DispatchStatus::Received,
        bytes: None,
        reassignments: 0,
    }
}

impl Arrivals {
    /// Draws the tasks of the scenario's work at random, and numbers them from 1.
    pub fn generated(scenario: &Scenario) -> Arrivals {
        let start = scenario.start.as_deref().and_then(Time::from_rfc3339).unwrap_or(Time::ZERO);
        let window = Window::new(start, start + Span::from_secs_f64(scenario.duration_s));
        let mut arrivals = Arrivals { names: Names::default(), all: Vec::new(), window };
        // Each stream has random numbers of its own, so that an edit to one does not change the others.
        let mut seeds = Rng::with_seed(scenario.seed.into());
        for stream in &scenario.work {
            arrivals.add_stream(scenario, stream, seeds.fork());
        }
        arrivals.all.order_by_number(|arrival| arrival.task.received.nanos());
        for (arrival, number) in arrivals.all.iter_mut().zip(1..) {
            arrival.task.id = JobId::number(number);
        }
        arrivals
    }

    /// Tasks arrive as a Poisson process on the peak's stretched clock, where their rate is constant.
    ///
    /// A seed must give the same table in every release, so the order in which numbers are drawn is fixed.
    fn add_stream(&mut self, scenario: &Scenario, stream: &Stream, mut random: Rng) {
        let template = self.template_for(stream);
        let stretched_end = scenario.peak.stretched(scenario.duration_s);
        let mut stretched_now = exponential(&mut random) / stream.per_second;
        while stretched_now < stretched_end {
            let received = self.window.from + Span::from_secs_f64(scenario.peak.squeezed(stretched_now));
            let run_ms = if stream.fixed { stream.run_ms } else { stream.run_ms * exponential(&mut random) };
            self.all.push(Arrival {
                task: DispatchedTask { received, ..template },
                run_time: span_of_millis(run_ms),
                memory_mb: stream.memory_mb as f32,
                needs_gpu: stream.gpu,
                fails: random.f64() < stream.failure_rate,
            });
            stretched_now += exponential(&mut random) / stream.per_second;
        }
    }

    /// What all the tasks of a stream have in common.
    fn template_for(&mut self, stream: &Stream) -> DispatchedTask {
        let standard = Content::named(&stream.content);
        let class = stream.class.or(standard.map(|content| content.class)).unwrap_or(Class::Other);
        let blank = received_task(self.window.from, class, self.names.intern(Content::usual_name(&stream.content)));
        DispatchedTask {
            priority: stream.priority.or(standard.map(|content| content.priority)).or(blank.priority),
            module: self.names.intern(&stream.module),
            source: self.names.intern(&stream.source),
            bytes: Some(stream.bytes.into()),
            ..blank
        }
    }

    pub fn peak(&self) -> PeakPeriod {
        let mut run_seconds = [0.0; SLICES];
        for arrival in &self.all {
            let slice = (self.window.share_of(arrival.task.received) * SLICES as f64) as usize;
            run_seconds[slice.min(SLICES - 1)] += arrival.run_time.secs_f64();
        }
        let totals = run_seconds.windows(SLICES_IN_PEAK).map(|slices| slices.iter().sum::<f64>());
        let first = totals.enumerate().max_by(|(_, a), (_, b)| a.total_cmp(b)).map_or(0, |(first, _)| first);
        let start_of = |slice: usize| self.window.length().secs_f64() * slice as f64 / SLICES as f64;
        PeakPeriod { from_s: start_of(first).floor(), to_s: start_of(first + SLICES_IN_PEAK).ceil() }
    }
}

/// Draws from the exponential distribution whose mean is 1.
fn exponential(random: &mut Rng) -> f64 {
    // This logarithm is the same on every machine, and the system's is not.
    -libm::log(1.0 - random.f64())
}

pub(super) fn span_of_millis(millis: f64) -> Span {
    Span::from_secs_f64(millis / 1e3)
}
