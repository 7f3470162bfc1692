//! Which column has each role: as the user picked, as `--map` says, or by its usual name.

use std::collections::BTreeMap;

use super::names::{self, Status};
use crate::model::{ColumnChoice, Format, Preview, Role};
use crate::read::grid::{Header, PREVIEW_ROWS, Row, key};
use crate::read::spelling::{ValueError, ValueParser, could_be_time, is_blank};
use crate::read::{Doubt, Intake, ReadError, ReadOptions};
use crate::support::text::printable;

/// With a part of `--map` that the table lacks.
pub fn choice<'o>(
    header: &Header,
    first_rows: &[Row],
    options: &'o ReadOptions,
) -> (ColumnChoice, Option<&'o (Role, String)>) {
    let picked = options.choices.iter().find(|choice| choice.header == header.names);
    let columns = picked.map_or_else(|| guess(header, first_rows), |choice| choice.columns.clone());
    let mut choice = ColumnChoice { header: header.names.clone(), columns };
    choice.columns.retain(|_, column| *column < header.names.len());
    let mut unfound = None;
    // The first for a role wins, so that one `--map` can serve tables with different names.
    for pair @ (role, name) in options.map.iter().rev() {
        match find(header, name) {
            None if !name.is_empty() => {
                let has_other = options.map.iter().any(|(other, name)| other == role && find(header, name).is_some());
                unfound = unfound.or((!has_other).then_some(pair));
            }
            column => choice.set(*role, column),
        }
    }
    (choice, unfound)
}

fn find(header: &Header, name: &str) -> Option<usize> {
    header.names.iter().position(|own| own == name).or_else(|| header.find(&[&key(name)])).filter(|_| !name.is_empty())
}

/// By the usual names, as far as the first rows bear them out.
fn guess(header: &Header, first_rows: &[Row]) -> BTreeMap<Role, usize> {
    let format = names::format(header);
    let mut columns = names::usual_columns(header, format);
    let values = |column: usize| first_rows.iter().map(move |row| row.cell(column)).filter(|text| !is_blank(text));
    let has_dates = columns.get(&Role::Start).is_some_and(|&start| values(start).any(could_be_time));
    columns.retain(|role, &mut column| match role {
        _ if values(column).next().is_none() => true,
        // "Queue time" can be a length, and "Day" a weekday.
        Role::Submit => !has_dates || format != Format::Table || values(column).any(could_be_time),
        Role::Cycle => values(column).any(|text| ValueParser::default().day(text) != Err(ValueError::Time)),
        _ => true,
    });
    let is_status = |column: &usize| {
        let known = values(*column).filter(|text| !matches!(names::status(text, "", format), Status::Unrecognised));
        2 * known.count() > values(*column).count()
    };
    let status = (0..header.keys.len()).filter(|column| !columns.values().any(|taken| taken == column)).find(is_status);
    if let Some(status) = status {
        columns.entry(Role::Status).or_insert(status);
    }
    columns
}

pub fn choose(header: &Header, first_rows: &[Row], intake: &mut Intake) -> Result<Preview, ReadError> {
    let (choice, unfound) = choice(header, first_rows, intake.options);
    let unfound =
        unfound.map(|(role, name)| format!("It has no column “{}” for the {}.", printable(name), role.name()));
    let is_mapped = intake.options.map.iter().any(|(_, name)| find(header, name).is_some());
    let why = match (unfound, choice.lacks()) {
        // A table that has none of the mapped columns, and needs none, is not the one meant.
        (Some(unfound), None) if !is_mapped => {
            intake.remark(&format!("{unfound} It is read by the usual names."));
            None
        }
        (unfound, lacks) => {
            unfound.or(lacks.map(|lacks| format!("Found a table, but not which of its columns holds {lacks}.")))
        }
    };
    let preview = Preview { choice, rows: first_rows.iter().take(PREVIEW_ROWS).map(Row::preview).collect() };
    match why {
        Some(why) => Err(ReadError::InDoubt(
            format!("{why} Its columns are: {}.", header.listed()),
            Doubt::WhichColumns(Box::new(preview)),
        )),
        None => Ok(preview),
    }
}
