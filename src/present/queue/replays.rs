//! The replays of today's pool, the what-if, and the curve.

use super::{cores, length, only_if};
use crate::analysis::coverage::CapacityBasis;
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::present::chart::Plot;
use crate::present::table::{Cell, Column, Row, Style};
use crate::present::{Caption, Figure, Table};
use crate::simulate::queue::{
    Fit, NEGLIGIBLE_SECONDS, PoolCurve, PoolReplay, Population, QueuePolicy, QueueReplays, Reach, TRUSTED_WITHIN, Waits,
};
use crate::words::{self, phrase, text};

/// Early jobs with less of the queue time than this are not worth a sentence.
const MIN_EARLY_SHARE: f64 = 0.01;

/// The real mean, that of "as ran", and that of backfill.
fn means(replay: &PoolReplay) -> Option<[f64; 3]> {
    Some([replay.real?, replay.under(QueuePolicy::AsRan)?, replay.under(QueuePolicy::Backfill)?].map(|own| own.mean))
}

/// How long jobs queued, and how long they do in the replays of today's pool.
pub fn sentence(QueueReplays { today, .. }: &QueueReplays) -> String {
    let cores = cores(today.cores);
    let Some([real, as_ran, backfill]) = means(today).map(|means| means.map(length)) else {
        return text!(queue_none_fits, cores);
    };
    words::paragraph([
        text!(queue_real_mean, jobs = today.jobs, real),
        text!(queue_replayed_means, cores, as_ran, backfill),
    ])
}

/// Whether the replays are close enough to reality to build on, and what the pool stands for.
pub fn trust(replays: &QueueReplays) -> String {
    let threshold = words::percent(TRUSTED_WITHIN);
    let fit = match replays.fit() {
        _ if replays.today.jobs == 0 => String::new(),
        // A pool that never existed can match the real mean only by chance.
        Fit::Close(_) | Fit::NoQueue if replays.population.reach == Reach::SharedPool => String::new(),
        Fit::Close(policy) => text!(queue_fit_close, policy = policy.title(), threshold),
        Fit::Far => text!(queue_fit_far, threshold),
        Fit::NoQueue => text!(queue_fit_no_queue).to_owned(),
    };
    words::paragraph([fit, what_is_pooled(&replays.population)])
}

/// Whether [`trust`] is a warning.
pub fn is_doubtful(replays: &QueueReplays) -> bool {
    replays.fit() == Fit::Far || replays.population.reach == Reach::SharedPool
}

pub(super) fn what_is_pooled(population: &Population) -> String {
    match *population {
        Population { reach: Reach::SharedPool, .. } => text!(queue_shared_pool).to_owned(),
        Population { clusters: count @ 2.., .. } => text!(queue_several_clusters, count),
        Population { partitions: count @ 2.., .. } => text!(queue_several_partitions, count),
        Population { reach: Reach::OwnPool, .. } => text!(queue_own_pool).to_owned(),
        Population { reach: Reach::Everything, .. } => String::new(),
    }
}

/// Names the jobs that are not replayed just as they ran.
pub(super) fn caveats(population: &Population, replay: &PoolReplay) -> String {
    let &Population { unusable, without_submission, still_running, without_limit, early, early_share, .. } = population;
    let uses_limits = replay.under(QueuePolicy::Backfill).is_some();
    words::paragraph([
        too_wide(replay),
        only_if(unusable > 0, text!(queue_unusable, count = unusable)),
        only_if(without_submission > 0, text!(queue_without_submission, count = without_submission)),
        only_if(still_running > 0, text!(queue_still_running, count = still_running)),
        only_if(uses_limits && without_limit > 0, text!(queue_without_limit, count = without_limit)),
        only_if(early_share >= MIN_EARLY_SHARE, text!(queue_early, count = early, share = words::percent(early_share))),
    ])
}

fn too_wide(replay: &PoolReplay) -> String {
    only_if(replay.too_wide > 0, text!(queue_too_wide, count = replay.too_wide))
}

pub fn today_table(replays: &QueueReplays, scope: &Scope) -> Table {
    let QueueReplays { population, capacity, today, .. } = replays;
    let pool = match capacity.basis {
        CapacityBasis::Typed => text!(queue_pool_typed),
        CapacityBasis::Stated => text!(queue_pool_stated),
        CapacityBasis::MostSeen => text!(queue_pool_most_seen),
    };
    let is_own_peak = population.reach != Reach::Everything && capacity.basis == CapacityBasis::MostSeen;
    let not_capacity = only_if(is_own_peak, text!(queue_pool_not_capacity));
    let caption = Caption::new(text!(queue_today, cores = cores(today.cores)), scope)
        .defined_as(text!(define_queue_today))
        .with_note([pool, &not_capacity, text!(queue_rules)])
        .with_note([caveats(population, today)]);
    table(caption, today)
}

/// The range between the two policies that bound a what-if.
pub fn what_if_sentence(replays: &QueueReplays) -> String {
    let cores = cores(replays.what_if.cores);
    let Some([real, as_ran, backfill]) = means(&replays.what_if) else { return text!(queue_none_fits, cores) };
    let [real, least, most] = [real, as_ran.min(backfill), as_ran.max(backfill)].map(length);
    if least == most {
        text!(queue_what_if_about, cores, mean = least, real)
    } else {
        text!(queue_what_if_range, cores, least, most, real)
    }
}

pub fn what_if_table(replays: &QueueReplays, scope: &Scope) -> Table {
    let QueueReplays { population, what_if, .. } = replays;
    let caption = Caption::new(text!(queue_what_if_table, cores = cores(what_if.cores)), scope)
        .defined_as(text!(define_queue_what_if))
        .with_note([
            only_if(replays.fit() == Fit::Far, text!(queue_what_if_untrusted)),
            only_if(population.reach == Reach::SharedPool, text!(queue_what_if_shared)),
            too_wide(what_if),
        ])
        .with_note([text!(queue_what_if_note)]);
    table(caption, what_if)
}

/// The real queue times, and then a row for each policy.
fn table(caption: Caption, replay: &PoolReplay) -> Table {
    let columns = [
        Column::new("policy", phrase!(queue_column_schedule), Style::Prose),
        Column::new("mean_queued_s", phrase!(queue_column_mean), Style::Number),
        Column::new("of_real_mean", phrase!(queue_column_of_real), Style::Number),
        Column::new("p90_queued_s", phrase!(queue_column_p90), Style::Number),
    ];
    let real_mean = replay.real.map(|real| real.mean).filter(|&mean| mean >= NEGLIGIBLE_SECONDS);
    let row = |title: &'static str, waits: Waits| {
        Row::new([
            Cell::text(title),
            Cell::Measure(waits.mean, Unit::Seconds),
            Cell::measure(real_mean.map(|real| waits.mean / real), Unit::Share),
            Cell::Measure(waits.p90, Unit::Seconds),
        ])
    };
    let real = replay.real.map(|real| row(text!(queue_real), real).selected_if(true));
    let replayed = replay.replayed.iter().map(|&(policy, waits)| row(policy.title(), waits));
    Table::new(caption, columns, real.into_iter().chain(replayed).collect())
}

/// It is `None` if no job fits today's pool.
pub fn curve_figure(curve: &PoolCurve, scope: &Scope) -> Option<Figure<Plot>> {
    let smallest = curve.points.first()?.cores;
    let caption = Caption::new(text!(queue_curve), scope).defined_as(text!(define_queue_curve)).with_note([
        only_if(curve.fit() == Fit::Far, text!(queue_curve_untrusted)),
        only_if(curve.reach == Reach::SharedPool, text!(queue_what_if_shared)),
        only_if(curve.begins_at_widest, text!(queue_curve_begins_at_widest, cores = cores(smallest))),
        only_if(curve.too_wide > 0, text!(queue_curve_too_wide, count = curve.too_wide)),
    ]);
    Some(Figure::new(caption, text!(queue_curve_description), Plot::of_pools(curve)))
}
