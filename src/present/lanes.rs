//! The words around lanes, which Balance, Plan, Dispatch and Pilots share.

use super::Part;
use super::chart::Numbers;
use super::table::{Cell, Column, Row, Style};
use crate::analysis::lane::{LANES, Lane, LaneName};
use crate::model::Unit;
use crate::words::{self, phrase, text};

/// "Worker 2", "No. 3", "#0 and 2 more"
pub fn name(lane: &Lane) -> String {
    match &lane.name {
        LaneName::Plain(name) => name.clone(),
        LaneName::Resource(name) => words::resource(name),
        LaneName::Worker(number) => text!(lanes_worker, number = number.to_string()),
        LaneName::Pilot(number) => text!(lanes_pilot, number = number.to_string()),
        LaneName::Scripts { first } => {
            with_more(text!(lanes_script_number, number = first.to_string()), lane.tasks - 1)
        }
        LaneName::Ungrouped => text!(lanes_ungrouped).to_owned(),
    }
}

/// "n1 and 39 more", or the first alone if there are no more.
pub(super) fn with_more(first: String, more: usize) -> String {
    if more == 0 { first } else { text!(list_and_more, first, more) }
}

/// The name and the figures of each lane.
pub(super) fn numbers(lanes: &[Lane], unit: Unit) -> Numbers {
    let columns = vec![
        Column::new("name", phrase!(dimension_task), Style::Name),
        Column::new("load", phrase!(lanes_tip_load), Style::Number),
        Column::new("runs", phrase!(lanes_tip_runs), Style::Number),
    ];
    let row = |lane: &Lane| Row::new([Cell::text(name(lane)), Cell::Measure(lane.load, unit), Cell::Count(lane.tasks)]);
    (columns, lanes.iter().map(row).collect())
}

/// Which lanes a page shows. `page` is counted from 0.
pub fn part(page: usize, total: usize) -> Part {
    Part { page, rows_per_page: LANES, total_rows: total }
}

/// "The 20 busiest of 105 are shown." It is empty if all of them are.
pub fn busiest_shown(shown: usize, total: usize) -> String {
    if shown < total { text!(lanes_busiest_shown, shown, total) } else { String::new() }
}

/// The order of a long list of lanes, which decides what its pager says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LaneOrder {
    ResourcesByLoad,
    /// In the order of another column of their table.
    Resources,
    PilotsByStart,
}

impl LaneOrder {
    /// "21 to 40 of 105, by load"
    pub fn range(self, part: Part) -> String {
        match self {
            LaneOrder::ResourcesByLoad => text!(lanes_range_by_load, range = part.text()),
            LaneOrder::Resources => part.text(),
            LaneOrder::PilotsByStart => text!(lanes_range_by_start, range = part.text()),
        }
    }

    /// What a screen reader calls the button for the page before.
    pub fn previous_page(self) -> &'static str {
        match self {
            LaneOrder::ResourcesByLoad => text!(lanes_busier_resources),
            LaneOrder::Resources => text!(lanes_previous_resources),
            LaneOrder::PilotsByStart => text!(lanes_earlier_pilots),
        }
    }

    pub fn next_page(self) -> &'static str {
        match self {
            LaneOrder::ResourcesByLoad => text!(lanes_less_busy_resources),
            LaneOrder::Resources => text!(lanes_next_resources),
            LaneOrder::PilotsByStart => text!(lanes_later_pilots),
        }
    }
}
