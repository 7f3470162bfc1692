//! The values that a job has in one dimension. Each is a number while jobs are grouped, and gets its text afterwards.

use foldhash::HashMap;

use super::jobs::{Job, Jobs};
use crate::analysis::dates::midnight;
use crate::analysis::error::QueryError;
use crate::analysis::node_lists::NodeLists;
use crate::model::attribute::Label;
use crate::model::classes::{LengthClass, Period, SizeClass};
use crate::model::{Day, Dimension, Name, Names, Outcome, Runs, Span, Time, Window, suite_of, tags};

/// A name's bits, a class's number, a day's or a measure's. Where values have an order, their numbers have it too.
pub type Value = u64;
/// The value of a job that has no size, or no such measure.
const NONE: Value = Value::MAX;

/// The part of a job that falls to one value.
#[derive(Clone, Copy)]
pub struct Portion {
    /// It lies within the time for which the job ran.
    pub window: Window,
    /// The share of its cores, which are split evenly among its nodes.
    pub share: f64,
}

pub struct Values<'a> {
    runs: &'a Runs,
    pub dimension: &'a Dimension,
    /// It is set if the dimension is that of nodes.
    node_lists: Option<&'a NodeLists>,
    /// The texts that are only parts of the data's own: suites, and the values of a tag.
    parts: Names,
    /// The part of each path or text of tags that has come up.
    part_of: HashMap<Name, Name>,
    /// The period around each day that has come up, with its first day.
    periods: HashMap<Day, (Window, Day)>,
}

impl<'a> Values<'a> {
    pub fn new(runs: &'a Runs, jobs: &'a Jobs, dimension: &'a Dimension) -> Result<Values<'a>, QueryError> {
        let node_lists = (*dimension == Dimension::Node).then(|| jobs.node_lists(runs)).transpose()?;
        Ok(Values {
            runs,
            dimension,
            node_lists,
            parts: Names::default(),
            part_of: HashMap::default(),
            periods: HashMap::default(),
        })
    }

    /// Visits each value of this portion of the job, with the smaller portion that falls to it.
    #[inline]
    pub fn split(&mut self, job: &Job, whole: Portion, mut visit: impl FnMut(Value, Portion)) {
        let attributes = &self.runs.attributes;
        let value = match *self.dimension {
            Dimension::Label(label) => attributes.label(job.attributes, label).bits().into(),
            Dimension::Measure(measure) => attributes.measure(job.attributes, measure).map_or(NONE, f64::to_bits),
            Dimension::Task => job.name.bits().into(),
            Dimension::Outcome => job.outcome as Value,
            Dimension::Size => job.cores.get().map_or(NONE, |cores| SizeClass::of(cores).0.into()),
            Dimension::Length => LengthClass::of(Span::from_secs_f64(job.run_time)).0.into(),
            Dimension::Suite => self.part_of(job.name).bits().into(),
            Dimension::Tag(_) => self.part_of(attributes.label(job.attributes, Label::Tags)).bits().into(),
            Dimension::Node => {
                let nodes = self.node_lists.map(|all| &all.lists[&job.resources][..]).filter(|nodes| !nodes.is_empty());
                let nodes = nodes.unwrap_or(&[Name::EMPTY]);
                let on_each = Portion { share: whole.share / nodes.len() as f64, ..whole };
                return nodes.iter().for_each(|node| visit(node.bits().into(), on_each));
            }
            Dimension::Period(period) => return self.split_into(period, whole, visit),
        };
        visit(value, whole);
    }

    fn split_into(&mut self, period: Period, whole: Portion, mut visit: impl FnMut(Value, Portion)) {
        let mut from = whole.window.from;
        loop {
            let (around, first_day) = self.period_around(period, from);
            // The calendar has a last day, which must not hold the loop for ever.
            let to = if around.to > from { around.to.min(whole.window.to) } else { whole.window.to };
            visit(first_day.number() as Value, Portion { window: Window::new(from, to), ..whole });
            if to >= whole.window.to {
                return;
            }
            from = to;
        }
    }

    fn period_around(&mut self, period: Period, time: Time) -> (Window, Day) {
        let zone = self.runs.source_zone;
        *self.periods.entry(zone.day_of(time)).or_insert_with_key(|&day| {
            let (first, end) = period.around(day);
            (Window::new(midnight(first, zone), midnight(end, zone)), first)
        })
    }

    fn part_of(&mut self, whole: Name) -> Name {
        *self.part_of.entry(whole).or_insert_with(|| {
            let text = self.runs.names.get(whole);
            self.parts.intern(if let Dimension::Tag(key) = self.dimension {
                tags::value(text, key)
            } else {
                suite_of(text)
            })
        })
    }

    /// Whether its values are in the order of their numbers, and not in that of their keys.
    pub fn is_numbered(&self) -> bool {
        matches!(self.dimension, Dimension::Measure(_) | Dimension::Size | Dimension::Length | Dimension::Period(_))
    }

    /// The text that a condition takes for the value. It is empty for none.
    pub fn key(&self, value: Value) -> String {
        let name = Name::from_bits(value as u32);
        match *self.dimension {
            _ if value == NONE => String::new(),
            Dimension::Label(_) | Dimension::Task => self.runs.names.get(name).to_owned(),
            Dimension::Node | Dimension::Suite | Dimension::Tag(_) => {
                self.node_lists.map_or(&self.parts, |all| &all.names).get(name).to_owned()
            }
            Dimension::Measure(_) => f64::from_bits(value).to_string(),
            Dimension::Outcome => Outcome::ALL
                .iter()
                .filter(|&&outcome| outcome as Value == value)
                .map(|outcome| outcome.name())
                .collect(),
            Dimension::Size => SizeClass(value as u8).key(),
            Dimension::Length => LengthClass(value as u8).key().to_owned(),
            Dimension::Period(period) => period.key(Day::nearest(value as i64)),
        }
    }
}
