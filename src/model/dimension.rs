//! What attempts can be grouped and filtered by.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::attribute::{Attribute, Label, Measure};
use super::classes::Period;

/// What attempts can be grouped and filtered by: a label, a measure, or something that follows from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Dimension {
    Label(Label),
    Measure(Measure),
    /// A further column of a table, by its key.
    Tag(String),
    /// An attempt on several nodes has each of them.
    Node,
    Task,
    Suite,
    Outcome,
    /// The class of its cores.
    Size,
    /// The class of its run time.
    Length,
    /// An attempt has each period in which it ran.
    Period(Period),
}

impl Dimension {
    const DERIVED: [Dimension; 9] = [
        Dimension::Node,
        Dimension::Task,
        Dimension::Suite,
        Dimension::Outcome,
        Dimension::Size,
        Dimension::Length,
        Dimension::Period(Period::Day),
        Dimension::Period(Period::Week),
        Dimension::Period(Period::Month),
    ];

    /// All but the tags, which depend on the data.
    pub fn built_in() -> impl Iterator<Item = Dimension> {
        let labels = Label::ALL.iter().filter(|&&label| label != Label::Tags).copied().map(Dimension::Label);
        labels.chain(Dimension::DERIVED).chain(Measure::ALL.iter().copied().map(Dimension::Measure))
    }

    /// Its name in options, output and addresses.
    pub fn key(&self) -> &str {
        match self {
            Dimension::Label(label) => Attribute::Label(*label).key(),
            Dimension::Measure(measure) => Attribute::Measure(*measure).key(),
            Dimension::Tag(key) => key,
            Dimension::Node => "node",
            Dimension::Task => "task",
            Dimension::Suite => "suite",
            Dimension::Outcome => "outcome",
            Dimension::Size => "size",
            Dimension::Length => "length",
            Dimension::Period(Period::Day) => "day",
            Dimension::Period(Period::Week) => "week",
            Dimension::Period(Period::Month) => "month",
        }
    }
}

/// Any key that is not built in is taken for a tag's. Only the data can tell whether it is one.
impl FromStr for Dimension {
    type Err = std::convert::Infallible;

    fn from_str(text: &str) -> Result<Dimension, Self::Err> {
        let key = text.trim().to_lowercase();
        if key == "queue" {
            return Ok(Dimension::Label(Label::Partition));
        }
        Ok(Dimension::built_in().find(|dimension| dimension.key() == key).unwrap_or(Dimension::Tag(key)))
    }
}

impl fmt::Display for Dimension {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.key())
    }
}
