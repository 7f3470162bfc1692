//! A simulation's audit, beside that of what really ran.

use crate::analysis::audit::Audit;
use crate::analysis::frame::Scope;
use crate::model::standard::Class;
use crate::present::chart::FlowChart;
use crate::present::dispatch::figures::FlowSeries;
use crate::present::dispatch::{statistics, terms};
use crate::present::{Caption, Figure, Table};
use crate::words::{self, text};

/// One of the audits that are compared.
#[derive(Clone, Copy)]
pub struct Side<'a> {
    pub name: &'static str,
    /// The name in the form that follows a chart's title.
    name_after_title: &'static str,
    pub audit: &'a Audit,
}

/// A chart of one side's flow. The page sets the two parts of its title in different styles.
pub struct SideFigure {
    pub title: String,
    pub side: &'static str,
    pub figure: Figure<FlowChart>,
}

pub struct Comparison<'a> {
    real: Option<Side<'a>>,
    simulated: Side<'a>,
}

impl<'a> Comparison<'a> {
    /// The real audit is left out if it has no tasks.
    pub fn new(real: Option<&'a Audit>, simulated: &'a Audit) -> Comparison<'a> {
        Comparison {
            real: real.filter(|audit| audit.has_tasks()).map(|audit| Side {
                name: text!(simulator_side_real),
                name_after_title: text!(simulator_side_real_after_title),
                audit,
            }),
            simulated: Side {
                name: text!(simulator_side_simulated),
                name_after_title: text!(simulator_side_simulated_after_title),
                audit: simulated,
            },
        }
    }

    pub fn has_real_side(&self) -> bool {
        self.real.is_some()
    }

    /// What really ran comes first.
    pub fn sides(&self) -> impl Iterator<Item = Side<'a>> {
        self.real.into_iter().chain([self.simulated])
    }

    /// A row for each side: overall, and then for each class that the simulation has.
    pub fn statistics_table(&self, scope: &Scope) -> Table {
        let class_row = |side: Side, class: Class| {
            let group = side.audit.by_class.iter().find(|group| group.key == class)?;
            Some(statistics::row(side.name, &group.statistics))
        };
        let mut rows = Vec::from_iter(self.sides().map(|side| statistics::row(side.name, &side.audit.overall)));
        for class in self.simulated.audit.by_class.iter().map(|group| group.key) {
            let class_rows = self.sides().filter_map(|side| class_row(side, class)).collect();
            rows.extend(statistics::section(terms::class(class), class_rows));
        }
        let caption = Caption::new(text!(dispatch_statistics), scope)
            .defined_as(text!(define_statistics))
            .with_note([text!(dispatch_statistics_note)]);
        Table::new(caption, statistics::columns(), rows)
    }

    /// The throughput of each side, and then the waiting tasks of each. The sides share their scale.
    pub fn flow_figures(&self, scope: &Scope) -> Vec<SideFigure> {
        let mut figures = Vec::new();
        for series in FlowSeries::ALL {
            let top = self.sides().map(|side| series.largest(side.audit)).fold(0.0, f64::max);
            for side in self.sides().filter(|side| side.audit.has_tasks()) {
                figures.push(side.label(series.figure(side.audit, top, scope)));
            }
        }
        figures
    }
}

impl Side<'_> {
    fn label(self, mut figure: Figure<FlowChart>) -> SideFigure {
        let title = figure.caption.title;
        figure.caption.title = text!(simulator_title_with_side, title, side = self.name_after_title);
        figure.description = words::paragraph([&*figure.description, self.name]);
        SideFigure { title, side: self.name_after_title, figure }
    }
}
