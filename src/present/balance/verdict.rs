//! What Balance says in sentences.

use crate::analysis::balance::{Arrival, Basis, Busiest, Effect, Least, LeftOut, Measures, Period};
use crate::model::{Span, Time, Window, Zone};
use crate::present::lanes;
use crate::words::{self, text};

/// "1 min 15 s", "1,280 core h", "80% of its cores’ time"
fn load_text(load: f64, basis: Basis) -> String {
    let amount = basis.unit().text(load);
    if basis == Basis::ShareOfCores { text!(balance_share_of_cores, share = amount) } else { amount }
}

/// Names the busiest resource and the least loaded.
pub fn verdict(measures: &Measures) -> String {
    let filtered = if measures.hides_work { text!(balance_filtered) } else { "" };
    words::paragraph([filtered, &sentence(measures), &least_sentence(measures)])
}

/// "Instance 3 kept the batch waiting: it was busy for 3 min 3 s, …"
pub fn sentence(measures: &Measures) -> String {
    let Some(Busiest { name, load, effect }) = &measures.busiest else {
        return text!(balance_nothing_ran).to_owned();
    };
    let name = words::resource(name);
    let load = load_text(*load, measures.basis);
    let mean = measures.basis.unit().text(measures.loads.mean);
    let is_time = measures.basis == Basis::BusyTime;
    match effect {
        Effect::RanEverything if measures.is_chosen => {
            text!(balance_chosen, name, load, share = words::percent(1.0 - measures.idle))
        }
        Effect::RanEverything if is_time => text!(balance_one_resource, name, load),
        Effect::RanEverything => text!(balance_one_node, name, load),
        Effect::EvenSpread if is_time => text!(balance_even, name, load, mean),
        Effect::EvenSpread => text!(balance_even_cores, name, load, mean),
        Effect::EndedLast { by } if is_time => text!(balance_straggler, name, load, mean, lag = by),
        Effect::EndedLast { by } => text!(balance_straggler_cores, name, load, mean, lag = by),
        Effect::HadMost => text!(balance_busiest, name, load, mean),
        Effect::EndedBefore { last } => text!(balance_busiest_not_last, name, load, mean, last = words::resource(last)),
    }
}

fn least_sentence(measures: &Measures) -> String {
    let Some(Least { name, load, ties }) = &measures.least else { return String::new() };
    let names = lanes::with_more(words::resource(name), *ties);
    if *load == 0.0 && !measures.hides_work {
        text!(balance_least_nothing, names)
    } else {
        text!(balance_least, names, load = load_text(*load, measures.basis))
    }
}

/// Says what the loads and the idle time of a cluster's nodes are measured against. It is empty without cores.
pub fn basis_note(measures: &Measures) -> String {
    let against = match (measures.basis, measures.cores) {
        (Basis::BusyTime, _) => return String::new(),
        (_, None) if measures.least.is_some() => {
            words::paragraph([text!(balance_sizes_may_differ), text!(balance_idle_of_nodes)])
        }
        (_, None) => text!(balance_idle_of_nodes).to_owned(),
        (basis, Some(cores)) => {
            let sizes = if basis == Basis::ShareOfCores { text!(balance_sizes_differ) } else { "" };
            words::paragraph([sizes, &text!(balance_idle_of_cores, cores = cores.count)])
        }
    };
    let count = measures.without_cores;
    words::paragraph([against, if count > 0 { text!(balance_without_cores, count) } else { String::new() }])
}

/// "30 Dec 2016 00:03:06"
fn moment(time: Time, zone: Zone) -> String {
    text!(date_and_time, date = words::full_date(zone.wall(time).date()), clock = clock(time, zone))
}

fn clock(time: Time, zone: Zone) -> String {
    zone.wall(time).format("%H:%M:%S").to_string()
}

/// "From 30 Dec 2016 00:03:06 to 1 Jan 2017 23:55:05 UTC."
pub fn period_note(period: &Period, zone: Zone) -> String {
    let Window { from, to } = period.window;
    let to = if zone.day_of(from) == zone.day_of(to) { clock(to, zone) } else { moment(to, zone) };
    let from = moment(from, zone);
    let has_gaps = period.length < period.window.length();
    if has_gaps { text!(balance_period_with_gaps, from, to, zone) } else { text!(balance_period, from, to, zone) }
}

/// Says where the export lacks jobs. It is empty if nothing shows that it does.
pub fn coverage_note(period: &Period, zone: Zone) -> String {
    let start = period.incomplete_until.map(|until| {
        let time = moment(until, zone);
        if period.counts_incomplete_time() {
            text!(balance_incomplete_counted, time, zone)
        } else {
            text!(balance_incomplete_left_out, time, zone)
        }
    });
    let end = if period.lacks_running { text!(balance_lacks_running) } else { "" };
    words::paragraph([&start.unwrap_or_default(), end])
}

/// Says why no other split is replayed. It is empty for a batch, and for nodes that the user has picked out.
pub fn no_replay_note(measures: &Measures) -> String {
    match measures.arrival {
        _ if measures.is_batch() || measures.is_chosen || measures.busiest.is_none() => String::new(),
        Arrival::OverTime(span) if span > Span::SECOND => text!(balance_arrived_over, span),
        Arrival::AtOnce if measures.shares_nodes => text!(balance_nodes_shared).to_owned(),
        _ => text!(balance_arrival_unknown).to_owned(),
    }
}

/// "Left out: 1 attempt with no start or end." It is empty if every attempt counts.
pub fn left_out(LeftOut { without_resource, untimed }: LeftOut) -> String {
    match (without_resource, untimed) {
        (0, 0) => String::new(),
        (0, _) => text!(balance_left_out_untimed, untimed),
        (_, 0) => text!(balance_left_out_without_resource, without_resource),
        (_, _) => text!(balance_left_out_both, without_resource, untimed),
    }
}
