//! The labels and measures in one row.

use super::dialect::Dialect;
use super::fact_columns::{FactColumn, exit_code};
use super::row::TaskRow;
use crate::model::attribute::{Label, Measure};
use crate::model::{Attempt, Attributes, Day, Role, Span};
use crate::read::columns::facts::Fact;
use crate::read::values::repeated_hour::Instants;
use crate::read::values::{is_blank, is_no_name};

impl<D: Dialect> TaskRow<'_, '_, D> {
    /// `date` is that of the row's cycle.
    pub(super) fn attributes(&mut self, attempt: &Attempt, date: Option<Day>) -> Attributes {
        let mut attributes = Attributes::default();
        attributes[Measure::Cores] = Some(self.count(Role::Cores).floor()).filter(|&cores| cores > 0.0);
        for column in &self.layout.facts {
            let text = D::unescape(self.row.cell(column.column));
            match column.fact {
                Fact::Label(Label::Exit) => attributes[Label::Exit] = self.intake.name(exit_code(text)),
                Fact::Label(label) => attributes[label] = self.intake.name(if is_no_name(text) { "" } else { text }),
                Fact::Measure(measure) => {
                    attributes[measure] = attributes[measure].or(column.amount(text, &self.layout.header, self.intake));
                }
                Fact::Eligible => {
                    attributes[Measure::Held] =
                        self.held(column, attempt, date).map(Span::secs_f64).or(attributes[Measure::Held]);
                }
                Fact::CpuPercent => attributes[Measure::CpuTime] = self.cpu_seconds(column, text, attempt),
            }
        }
        attributes
    }

    fn held(&mut self, column: &FactColumn, attempt: &Attempt, date: Option<Day>) -> Option<Span> {
        let submitted = attempt.submitted?;
        let columns = column.as_time(self.layout.times.submit);
        let Ok(eligible) = self.time(Role::Submit, columns, date, Some(Instants::exactly(submitted))) else {
            self.intake.warn_of_bad_value(&self.layout.header.names[column.column]);
            return None;
        };
        let Instants { earlier, later } = eligible?;
        let eligible = if earlier >= submitted { earlier } else { later };
        let until = attempt.started.or(attempt.ended).map_or(eligible, |left_queue| eligible.min(left_queue));
        Some((until - submitted).max(Span::ZERO))
    }

    /// The share is one of the stated duration, which the tool measured along with it.
    fn cpu_seconds(&mut self, column: &FactColumn, text: &str, attempt: &Attempt) -> Option<f64> {
        let percent = column.amount(text, &self.layout.header, self.intake)?;
        let stated = Some(self.text(Role::Duration)).filter(|text| !is_blank(text));
        let duration = stated.and_then(|text| self.intake.parser.length(text, self.layout.duration_unit_seconds).ok());
        let milliseconds = 1e3 * duration.or(attempt.run_time())?.secs_f64();
        Some((percent / 100.0 * milliseconds).round() / 1e3).filter(|&seconds| seconds >= 0.0)
    }
}
