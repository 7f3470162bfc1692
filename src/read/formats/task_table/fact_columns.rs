//! The columns that give an attempt's labels and measures. A row is kept whatever they hold.

use super::time_columns::TimeColumns;
use crate::model::attribute::{Label, Measure};
use crate::model::{Role, Unit};
use crate::read::columns::facts::{CPU_KEY, Fact, FactKeys};
use crate::read::columns::names::{size_unit_in_name, unit_in_name, without_zone};
use crate::read::error::quoted_field;
use crate::read::grid::header::Header;
use crate::read::intake::Intake;
use crate::read::reader::TableStart;
use crate::read::values::byte_sizes::split_size;
use crate::read::values::{ValueParser, could_be_time, is_blank, is_exit_code};
use crate::words::phrase;

pub struct FactColumn {
    pub fact: Fact,
    pub column: usize,
    /// How many seconds or bytes a bare number counts. `None` if neither the header nor the format says.
    unit: Option<f64>,
}

/// Why a cell gives no plain amount.
enum Doubt {
    Unreadable,
    NoUnit(f64),
}

/// The units of bare numbers that a format has fixed.
#[derive(Clone, Copy)]
pub struct BareUnits {
    pub seconds: Option<f64>,
    pub bytes: Option<f64>,
}

/// A label may share its column with one of these roles, as the user does with the group.
const SHARED_ROLES: [Role; 2] = [Role::Group, Role::Status];

/// Goes by the columns' names, as far as the first rows bear them out.
pub fn find(start: &TableStart, keys: FactKeys, bare: BareUnits, parser: &ValueParser) -> Vec<FactColumn> {
    let header = start.header;
    let roles = &start.task_columns.choice.columns;
    let is_free = |fact: Fact, column: usize| {
        let may_share = |role: &Role| matches!(fact, Fact::Label(_)) && SHARED_ROLES.contains(role);
        roles.iter().all(|(role, &taken)| taken != column || may_share(role))
    };
    let is_borne_out = |found: &FactColumn| {
        let values = start.first_rows.iter().map(|row| row.cell(found.column)).filter(|text| !is_unknown(text));
        2 * values.clone().filter(|text| found.fits(text, parser)).count() >= values.count()
    };
    let column_of = |&(fact, keys): &(Fact, &[&str])| {
        let columns = || (0..header.width()).filter(|&column| is_free(fact, column));
        let named = |key| columns().filter_map(move |column| FactColumn::named(fact, key, header, column, bare));
        keys.iter().copied().flat_map(named).find(is_borne_out)
    };
    keys.iter().filter_map(column_of).collect()
}

/// Tools write these where there is no limit, or no value.
fn is_unknown(text: &str) -> bool {
    let is_minus_one = text.starts_with('-') && text.parse() == Ok(-1.0);
    is_blank(text)
        || is_minus_one
        || ["unlimited", "infinite", "inf"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

fn unit_of(fact: Fact) -> Unit {
    if let Fact::Measure(measure) = fact { measure.declaration().unit } else { Unit::Amount }
}

impl FactColumn {
    /// `None` unless the column's name is this key, with or without a unit.
    fn named(fact: Fact, key: &str, header: &Header, column: usize, bare: BareUnits) -> Option<FactColumn> {
        let name = &header.names[column];
        let (named_unit, bare_unit) = match unit_of(fact) {
            Unit::Seconds => (unit_in_name(name).map(|unit| (unit.seconds, unit.key_without_unit)), bare.seconds),
            Unit::Memory => (size_unit_in_name(name), bare.bytes),
            _ => (None, Some(1.0)),
        };
        let unit = named_unit.as_ref().map(|&(unit, _)| unit);
        let has_key = without_zone(&header.keys[column]) == key || named_unit.is_some_and(|(_, own)| own == key);
        let is_other_figure = match fact {
            Fact::CpuPercent => false,
            _ => name.contains('%') || (key == CPU_KEY && unit.is_none_or(|seconds| seconds > 1.0)),
        };
        (has_key && !is_other_figure).then_some(FactColumn { fact, column, unit: unit.or(bare_unit) })
    }

    fn fits(&self, text: &str, parser: &ValueParser) -> bool {
        match self.fact {
            Fact::Label(Label::Exit) => is_exit_code(text.trim_end_matches(".0")),
            Fact::Label(_) => true,
            Fact::Eligible => could_be_time(text) || text.parse::<f64>().is_ok(),
            // The decimal mark may not be settled yet.
            Fact::Measure(_) | Fact::CpuPercent => [text, &text.replace(',', ".")]
                .iter()
                .any(|text| !matches!(self.parse(text, parser), Err(Doubt::Unreadable))),
        }
    }

    fn parse(&self, text: &str, parser: &ValueParser) -> Result<f64, Doubt> {
        let number = |text: &str| text.parse::<u64>().map(|whole| whole as f64).or_else(|_| parser.number(text));
        let in_unit = |number: f64, unit: Option<f64>| unit.map(|unit| number * unit).ok_or(Doubt::NoUnit(number));
        let amount = match unit_of(self.fact) {
            Unit::Memory => {
                let (size, own_unit) = split_size(text);
                in_unit(number(size).map_err(|_| Doubt::Unreadable)?, own_unit.or(self.unit))?.round()
            }
            Unit::Seconds => match text.bytes().any(|byte| byte == b':' || byte.is_ascii_alphabetic()) {
                true => parser.length(text, self.unit.unwrap_or(1.0)).map_err(|_| Doubt::Unreadable)?.secs_f64(),
                false => in_unit(number(text).map_err(|_| Doubt::Unreadable)?, self.unit)?,
            },
            _ => number(text.trim_end_matches(['%', ' '])).map_err(|_| Doubt::Unreadable)?,
        };
        if amount >= 0.0 { Ok(amount) } else { Err(Doubt::Unreadable) }
    }

    /// The amount in a cell of a measure or a percentage. `None` if it has none, and the user is told if it should.
    pub fn amount(&self, text: &str, header: &Header, intake: &mut Intake) -> Option<f64> {
        if is_unknown(text) {
            return None;
        }
        let field = &header.names[self.column];
        let amount = match self.parse(text, &intake.parser) {
            Ok(amount) => amount,
            Err(Doubt::NoUnit(0.0)) => 0.0,
            Err(Doubt::NoUnit(seconds)) if unit_of(self.fact) == Unit::Seconds => {
                intake.remark(phrase!(read_remark_durations_in_seconds));
                seconds
            }
            Err(Doubt::NoUnit(_)) => {
                intake.remark_on_field(field, |field| {
                    phrase!(read_remark_size_without_unit, field = quoted_field(field))
                });
                return None;
            }
            Err(Doubt::Unreadable) => {
                intake.warn_of_bad_value(field);
                return None;
            }
        };
        if text.bytes().filter(|&byte| byte == b':').count() == 1 && !text.contains(['-', ' ']) {
            intake.remark(phrase!(read_remark_minutes_and_seconds));
        }
        // Tools write 0 for a limit that was not set, and for memory that was not measured.
        let can_be_zero =
            matches!(self.fact, Fact::CpuPercent | Fact::Measure(Measure::Gpus | Measure::Held | Measure::CpuTime));
        (amount > 0.0 || can_be_zero).then_some(amount)
    }

    /// Its times are on the same clock as those of the submit.
    pub fn as_time(&self, submit: TimeColumns) -> TimeColumns {
        TimeColumns { time: Some(self.column), date: None, clock: submit.clock }
    }
}
