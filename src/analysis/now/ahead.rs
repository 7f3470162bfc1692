//! The forecast as the timeline draws it.

use crate::analysis::data_set::DataSet;
use crate::analysis::filter::Filter;
use crate::model::{Cycle, Expected, Time};

/// The expected run of each unfinished task. An extract has too little history to work these out, and remembers them.
pub(crate) struct Ahead {
    /// They are in order of task and cycle.
    expected: Vec<(usize, Cycle, Expected)>,
    /// The moment that they are expected from.
    pub now: Time,
}

impl Ahead {
    pub fn of(data: &DataSet) -> Ahead {
        let runs = &data.runs;
        let mut expected = Vec::new();
        if data.can_forecast() {
            let unfinished = data.forecast().unfinished.iter();
            expected.extend(unfinished.filter_map(|item| Some((item.task, item.cycle, item.expected?))));
        } else if runs.full_data.and_then(|full_data| full_data.forecast).map(|forecast| forecast.made_at)
            == runs.log_end
        {
            for (index, task) in runs.tasks().iter().enumerate() {
                let remembered = task.remembered.iter().flat_map(|remembered| &remembered.expected);
                expected.extend(remembered.map(|&(cycle, expected)| (index, cycle, expected)));
            }
        }
        Ahead { expected, now: runs.log_end.unwrap_or(Time::ZERO) }
    }

    /// They are in order of cycle.
    pub fn of_task(&self, task: usize) -> impl Iterator<Item = (Cycle, Expected)> {
        let from_task = &self.expected[self.expected.partition_point(|&(other, ..)| other < task)..];
        from_task.iter().take_while(move |&&(other, ..)| other == task).map(|&(_, cycle, expected)| (cycle, expected))
    }

    /// Those on the `shown` cycle, or else within the filter's dates. A filter on attempts lets none through.
    pub fn shown(&self, task: usize, filter: &Filter, shown: Option<Cycle>) -> impl Iterator<Item = (Cycle, Expected)> {
        self.of_task(task).filter(move |&(cycle, _)| {
            !filter.narrows_attempts()
                && shown.map_or_else(|| filter.admits_cycle(cycle), |shown| shown.includes(cycle))
        })
    }
}
