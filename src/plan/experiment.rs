//! Wang and Liu's experiment: 100 machines, and 1,000 to 10,000 tasks. The paper gives no ranges for sizes,
//! speeds or deadlines, so those are ours.

use fastrand::Rng;
use serde::{Deserialize, Serialize};

use super::qos::{Figures, Schedule};
use super::{Job, Strategy};
use crate::analysis::error::QueryError;
use crate::model::{Machine, QosTask, Unit};
use crate::words;

pub const METHODS: [Strategy; 3] = [Strategy::Qos, Strategy::Greedy, Strategy::RoundRobin];

pub struct Measure {
    pub title: &'static str,
    pub unit: Unit,
    pub of: fn(&Figures) -> f64,
    more_is_better: bool,
}

pub static MEASURES: [Measure; 4] = [
    Measure { title: "Total utility", unit: Unit::Amount, of: |figures| figures.utility, more_is_better: true },
    Measure {
        title: "Mean completion time",
        unit: Unit::Seconds,
        of: |figures| figures.mean_completion,
        more_is_better: false,
    },
    Measure { title: "Makespan", unit: Unit::Seconds, of: |figures| figures.makespan, more_is_better: false },
    Measure { title: "Load deviation", unit: Unit::Seconds, of: |figures| figures.deviation, more_is_better: false },
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Experiment {
    /// Tasks, and what each of [`METHODS`] makes of them.
    pub rounds: Vec<(usize, [Figures; 3])>,
}

impl Experiment {
    pub(crate) fn of(job: &Job) -> Result<Experiment, QueryError> {
        let mut random = Rng::with_seed(job.seed.into());
        let between = |random: &mut Rng, low: f64, high: f64| low + (high - low) * random.f64();
        let machine = |_| Machine {
            name: String::new(),
            mips: between(&mut random, 500.0, 2_500.0),
            reliability: between(&mut random, 0.9, 1.0),
            security: random.u8(1..=4),
        };
        let machines: Vec<Machine> = (0..100).map(machine).collect();
        let request = |_| QosTask {
            task: String::new(),
            size: between(&mut random, 10_000.0, 100_000.0),
            submit: 0.0,
            expected: Some(between(&mut random, 100.0, 2_000.0)),
            reliability: between(&mut random, 0.9, 1.0),
            security: random.u8(1..=4),
            priority: random.u8(1..=3),
            weights: [None; 4],
        };
        let requests: Vec<QosTask> = (0..10_000).map(request).collect();
        let figures = |tasks: usize, method| {
            Schedule::of(&requests[..tasks], &machines, method, job.options.utility_weights).figures()
        };
        let round = |tasks| (tasks, METHODS.map(|method| figures(tasks, method)));
        Ok(Experiment { rounds: (1_000..=requests.len()).step_by(1_000).map(round).collect() })
    }

    /// How Multi-QoS fares against each of the others, whether it wins or not.
    pub fn verdict(&self, measure: &Measure) -> String {
        let against = |other: usize| {
            let pairs =
                || self.rounds.iter().map(|(_, figures)| ((measure.of)(&figures[0]), (measure.of)(&figures[other])));
            let wins = pairs()
                .filter(|(own, theirs)| if measure.more_is_better { own > theirs } else { own < theirs })
                .count();
            let (name, rounds) = (METHODS[other].title().to_lowercase(), self.rounds.len());
            let ratios = || pairs().map(|(own, theirs)| own / theirs).filter(|ratio| ratio.is_finite());
            let rough =
                |ratio: f64| words::amount(if ratio < 10.0 { (100.0 * ratio).round() / 100.0 } else { ratio.round() });
            let [least, most] = [f64::min, f64::max].map(|pick| ratios().reduce(pick).map(rough));
            let range = least
                .zip(most)
                .map(|(least, most)| format!(", at {least} to {most} times its figure"))
                .unwrap_or_default();
            match wins {
                0 if pairs().all(|(own, theirs)| own == theirs) => format!("It ties with {name}."),
                0 => format!("It loses to {name}{range}."),
                _ if wins == rounds => format!("It beats {name}{range}."),
                _ => format!("It beats {name} at {wins} of {rounds} sizes{range}."),
            }
        };
        format!("{} {}", against(1).replacen("It", "Multi-QoS", 1), against(2))
    }
}
