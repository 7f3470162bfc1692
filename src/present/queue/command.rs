//! What `runlens queue` prints: the figures of one replay.

use super::replays::{caveats, what_is_pooled};
use super::{cores, length};
use crate::analysis::data_set::DataSet;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::present::table::{Cell, Column, Row};
use crate::present::{Caption, Printed, Printer, Table};
use crate::simulate::queue::{Fit, PoolReplay, QueueOptions, QueuePolicy, QueueQuery, TRUSTED_WITHIN, Workload};
use crate::words::{self, text};

pub(crate) fn print(data: &DataSet, scope: &Scope, options: QueueOptions, out: &mut Printer) -> Printed {
    let workload = Workload::gather(data, &QueueQuery { filter: scope.filter.clone(), capacity: None, cores: None });
    workload.check()?;
    let policy = options.policy;
    let seen = PoolReplay::of(&workload, workload.most_cores, &[policy]);
    let other_cores = options.cores.map(u32::from).filter(|&cores| cores != seen.cores);
    let what_if = other_cores.map(|cores| PoolReplay::of(&workload, cores, &[policy]));
    let replay = what_if.as_ref().unwrap_or(&seen);

    out.note(caveats(&workload.population, replay));
    if what_if.is_some() {
        out.note(seen_sentence(&seen, policy).unwrap_or_default());
    }
    if seen.fit(&[policy]) == Fit::Far {
        out.note(text!(queue_command_far, threshold = words::percent(TRUSTED_WITHIN)));
    }
    out.note(what_is_pooled(&workload.population));

    let seconds = |value| Cell::measure(value, Unit::Seconds);
    let replayed = replay.under(policy);
    let fields = [
        ("cores", Cell::Count(replay.cores as usize)),
        ("policy", Cell::text(policy.name())),
        ("jobs", Cell::Count(replay.jobs)),
        ("mean_queued_s", seconds(replayed.map(|waits| waits.mean))),
        ("p90_queued_s", seconds(replayed.map(|waits| waits.p90))),
        ("real_mean_queued_s", seconds(replay.real.map(|waits| waits.mean))),
        ("real_p90_queued_s", seconds(replay.real.map(|waits| waits.p90))),
        ("too_wide", Cell::Count(replay.too_wide)),
    ];
    let columns = fields.each_ref().map(|&(key, _)| Column::field(key));
    let caption = Caption::new(text!(queue_what_if_table, cores = cores(replay.cores)), scope);
    let table = Table::new(caption, columns, [Row::new(fields.map(|(_, cell)| cell))]);
    Ok(table.write_single(out.output, out.to)?)
}

fn seen_sentence(seen: &PoolReplay, policy: QueuePolicy) -> Option<String> {
    let [mean, real] = [seen.under(policy)?.mean, seen.real?.mean].map(length);
    Some(text!(queue_command_today, cores = cores(seen.cores), mean, real))
}
