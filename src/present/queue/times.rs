//! The table of queue time by partition and size.

use super::{cores, only_if};
use crate::analysis::condition::Condition;
use crate::analysis::coverage::CapacityBasis;
use crate::analysis::frame::Scope;
use crate::analysis::queue_times::{QueueFigures, QueueGroup, QueueTimes, RoomIn};
use crate::model::attribute::Label;
use crate::model::{Dimension, Unit};
use crate::present::table::{Cell, Column, Row, RowRole, Style, Target};
use crate::present::{Caption, Table};
use crate::words::{self, phrase, text};

const PARTITION: Dimension = Dimension::Label(Label::Partition);

/// A partition leads to its own jobs, and a size to those of its row.
pub fn table(times: &QueueTimes, scope: &Scope) -> Table {
    let has_partitions = times.groups.iter().any(|group| !group.partition.is_empty());
    let keys: &[Dimension] = if has_partitions { &[PARTITION, Dimension::Size] } else { &[Dimension::Size] };

    let key_columns = keys.iter().map(|key| Column::new(key.key().to_owned(), words::dimension(key), Style::Name));
    let figure_columns = [
        Column::new("jobs", phrase!(queue_column_jobs), Style::Number),
        Column::new("mean_queued_s", phrase!(queue_column_mean), Style::Number),
        Column::new("median_queued_s", phrase!(queue_column_median), Style::Number),
        Column::new("p90_queued_s", phrase!(queue_column_p90), Style::Number),
    ];
    let knows_room = times.overall.without_room.is_some();
    let room_column =
        knows_room.then(|| Column::new("without_room", phrase!(queue_column_without_room), Style::Number));
    let held_column =
        times.knows_held.then(|| Column::new("mean_held_s", phrase!(queue_column_held), Style::MinorNumber));

    let row = |mut cells: Vec<Cell<'static>>, figures: &QueueFigures| {
        cells.push(Cell::Count(figures.jobs));
        cells.extend([figures.mean, figures.median, figures.p90].map(|span| Cell::Seconds(Some(span))));
        cells.extend(knows_room.then(|| Cell::measure(figures.without_room, Unit::Share)));
        cells.extend(times.knows_held.then_some(Cell::Seconds(Some(figures.mean_held))));
        Row::new(cells)
    };
    let mut rows = Vec::from_iter(times.groups.iter().map(|group| row(links(group, keys), &group.figures)));
    if times.group_count > 1 {
        let mut names = vec![Cell::text(text!(queue_times_all))];
        names.resize(keys.len(), Cell::text(""));
        rows.push(row(names, &times.overall).with_role(RowRole::Total));
    }
    let title = if has_partitions { text!(queue_times) } else { text!(queue_times_by_size) };
    Table::new(
        caption(title, times, scope),
        key_columns.chain(figure_columns).chain(room_column).chain(held_column),
        rows,
    )
}

fn links(group: &QueueGroup, keys: &[Dimension]) -> Vec<Cell<'static>> {
    let mut conditions = Vec::new();
    let link = |key: &Dimension| {
        let value = if *key == PARTITION { group.partition.clone() } else { group.size.key() };
        conditions.extend(Condition::new(key.clone(), &value));
        Cell::Link(words::dimension_value(key, &value), Box::new(Target::Narrow(conditions.clone())))
    };
    keys.iter().map(link).collect()
}

fn caption(title: &str, times: &QueueTimes, scope: &Scope) -> Caption {
    let zone = scope.zone;
    let mut caption = Caption::new(title, scope).defined_as(text!(define_queue_times));
    if let Some(share) = times.overall.without_room {
        let share = words::percent(share);
        let cores = cores(times.capacity.cores);
        let (result, limits) = match times.room_in {
            RoomIn::Cluster => (text!(queue_times_without_room, share, cores), text!(queue_times_room_note)),
            RoomIn::OwnPartition => {
                (text!(queue_times_without_room_in_own, share), text!(queue_times_room_note_of_partition))
            }
            RoomIn::ChosenPartitions => {
                (text!(queue_times_without_room_in_chosen, share, cores), text!(queue_times_room_note_of_partition))
            }
        };
        caption = caption.with_note([
            result,
            limits.to_owned(),
            only_if(times.capacity.basis == CapacityBasis::MostSeen, text!(queue_times_most_seen)),
        ]);
    }
    let judged_from = |time| text!(queue_times_judged_from, time = words::moment(time, zone), zone);
    let shown = times.groups.len();
    caption.with_note([
        times.judged_from.map(judged_from).unwrap_or_default(),
        if times.knows_held { text!(queue_times_held_apart) } else { text!(queue_times_held_unknown) }.to_owned(),
        only_if(times.left_out > 0, text!(queue_times_left_out, count = times.left_out)),
        only_if(shown < times.group_count, text!(queue_times_longest_only, shown, count = times.group_count)),
    ])
}
