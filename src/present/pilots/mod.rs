//! Pilots as they ran.

pub mod timeouts;

use super::chart::LanesChart;
use super::table::{Cell, Column, Row, Style, Target};
use super::{Caption, Figure, Part, Printed, Printer, ReportError, Table, Tile, lanes};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::analysis::pilots::{self, NumberedPilot, PilotRow, Pilots, Unfinished};
use crate::model::{Pilot, Span, Unit, Zone};
use crate::words::{self, phrase, text};
pub(crate) use timeouts::print as print_timeouts;

/// "Script #2 of pilot 9 never ended. …", or that every script has.
pub fn sentence(pilots: &Pilots, zone: Zone) -> String {
    match pilots.unfinished {
        Some(unfinished) => unfinished_sentences(unfinished, zone),
        None => text!(pilots_all_ended).to_owned(),
    }
}

fn unfinished_sentences(Unfinished { count, pilot, script, started, held }: Unfinished, zone: Zone) -> String {
    let which = text!(pilots_never_ended, script = script.to_string(), pilot = pilot.to_string());
    let start = words::moment(started, zone);
    let when = if held > Span::ZERO {
        text!(pilots_started_and_held, start, zone, held)
    } else {
        text!(pilots_started, start, zone)
    };
    let others = if count > 1 { text!(pilots_others_never_ended, count = count - 1) } else { String::new() };
    words::paragraph([which, when, others])
}

pub fn tiles(pilots: &Pilots) -> Vec<Tile> {
    let allocation = (pilots.busy + pilots.idle).secs_f64();
    let share = |part: Span| text!(pilots_tile_share, share = words::percent(part.secs_f64() / allocation));
    let scripts = text!(pilots_tile_scripts, count = pilots.scripts);
    let unfinished = pilots.unfinished.map_or(0, |unfinished| unfinished.count);
    vec![
        Tile::new(text!(pilots_tile_count), words::count(pilots.count), scripts, text!(define_pilot_count)),
        Tile::new(text!(pilots_tile_busy), words::span(pilots.busy), share(pilots.busy), text!(define_pilot_busy)),
        Tile::new(text!(pilots_tile_idle), words::span(pilots.idle), share(pilots.idle), text!(define_pilot_idle)),
        Tile::new(
            text!(pilots_tile_unfinished),
            words::count(unfinished),
            text!(pilots_tile_unfinished_note),
            text!(define_unfinished_scripts),
        ),
    ]
}

/// Which of the pilots have a lane and a row.
pub fn part(pilots: &Pilots) -> Part {
    lanes::part(pilots.page, pilots.count)
}

/// When each pilot was busy and idle.
pub fn lives_figure(pilots: &Pilots, scope: &Scope) -> Figure<LanesChart> {
    let caption = Caption::new(text!(pilots_lives), scope)
        .defined_as(text!(define_pilots))
        .with_note([text!(pilots_lives_note)])
        .with_part(part(pilots));
    let chart = LanesChart::new(pilots.rows.iter().map(|row| row.lane.clone()), Unit::Seconds);
    Figure::new(caption, text!(pilots_lives_description), chart)
}

/// The figures of the pilots in [`lives_figure`].
pub fn table(pilots: &Pilots, scope: &Scope) -> Table {
    let columns = [
        Column::new("pilot", phrase!(pilots_column_pilot), Style::Plain),
        Column::new("started", phrase!(pilots_column_started), Style::Plain),
        Column::new("ended", phrase!(pilots_column_ended), Style::Plain),
        Column::new("busy_s", phrase!(pilots_column_busy), Style::Plain),
        Column::new("idle_s", phrase!(pilots_column_idle), Style::Plain),
        Column::new("scripts", phrase!(pilots_column_scripts), Style::Plain),
    ];
    let row = |pilot: &PilotRow| {
        let moment = |time| Cell::text(words::moment(time, scope.zone));
        let cells = [
            Cell::Link(lanes::name(&pilot.lane), Box::new(Target::Pilot(pilot.number))),
            moment(pilot.life.from),
            if pilot.has_ended { moment(pilot.life.to) } else { Cell::text(text!(pilots_no_end)) },
            Cell::Seconds(Some(pilot.busy())),
            Cell::Seconds(Some(pilot.idle())),
            scripts_cell(pilot),
        ];
        Row::new(cells).selected_if(pilot.number == pilots.chosen.number)
    };
    let caption = Caption::new(text!(pilots_table), scope).defined_as(text!(define_pilots)).with_part(part(pilots));
    Table::new(caption, columns, pilots.rows.iter().map(row).collect())
}

fn scripts_cell(pilot: &PilotRow) -> Cell<'static> {
    let scripts = Cell::Count(pilot.lane.tasks);
    match pilot.unfinished {
        0 => scripts,
        count => Cell::Joined(vec![scripts, Cell::Warning(text!(pilots_badge_unfinished, count))]),
    }
}

/// The scripts of the chosen pilot.
pub fn scripts_figure(pilots: &Pilots, scope: &Scope) -> Figure<LanesChart> {
    let PilotRow { lane, life, has_ended, .. } = &pilots.chosen;
    let title = text!(pilots_scripts, pilot = lanes::name(lane), count = lane.tasks);
    let note = text!(pilots_scripts_note, start = words::moment(life.from, scope.zone), zone = scope.zone);
    let no_end = if *has_ended { "" } else { text!(pilots_scripts_no_end) };
    let caption = Caption::new(title, scope).defined_as(text!(define_scripts)).with_note([&note, no_end]);
    Figure::new(caption, text!(pilots_scripts_description), LanesChart::new(pilots.script_lanes.clone(), Unit::Seconds))
}

/// Refuses data that has no pilot log.
fn loaded_pilots(data: &DataSet) -> Result<&[Pilot], ReportError> {
    if data.runs.pilots.is_empty() {
        return Err(ReportError::Data(text!(pilots_error_no_log).to_owned()));
    }
    Ok(&data.runs.pilots)
}

/// Writes a row for every pilot.
pub(crate) fn print(data: &DataSet, scope: &Scope, out: &mut Printer) -> Printed {
    let pilots = pilots::filtered(loaded_pilots(data)?, &scope.filter, scope.zone);
    if let Some(unfinished) = Unfinished::among(&pilots) {
        out.note(unfinished_sentences(unfinished, scope.zone));
    }
    let rows = pilots.iter().map(|NumberedPilot { pilot, .. }| {
        Row::new([
            Cell::Time(Some(pilot.started)),
            Cell::Time(pilot.ended),
            Cell::Count(pilot.scripts.len()),
            Cell::Count(pilot.unfinished().count()),
            Cell::Seconds(Some(pilot.busy())),
            Cell::Seconds(Some(pilot.idle())),
        ])
    });
    let columns = ["started", "ended", "scripts", "unfinished", "busy_s", "idle_s"].map(Column::field);
    out.table(Table::new(Caption::new(text!(pilots_table), scope), columns, rows))
}
