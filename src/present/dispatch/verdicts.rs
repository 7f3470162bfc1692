//! Whether each principle was kept, why, and the tasks behind it.

use super::{blame_sentences, exact_time_cell, terms};
use crate::analysis::audit::{Audit, Breach, BreachKind, Principle, TypeLoad, Verdict};
use crate::analysis::frame::Scope;
use crate::model::Unit;
use crate::present::table::{Badge, Cell, Column, Row, Style};
use crate::present::{Caption, Table};
use crate::words::{self, phrase, text};

pub fn title(principle: Principle) -> &'static str {
    match principle {
        Principle::Response => text!(dispatch_principle_response),
        Principle::Order => text!(dispatch_principle_order),
        Principle::ServerType => text!(dispatch_principle_server_type),
        Principle::EvenLoad => text!(dispatch_principle_even_load),
    }
}

/// Says whether the principle was kept.
pub fn badge(verdict: &Verdict) -> Badge {
    let (text, class) = match verdict.kept {
        // That outcome's badge is the green one.
        Some(true) => (text!(dispatch_kept), "forced-complete"),
        Some(false) => (text!(dispatch_broken), "failed"),
        None => (text!(dispatch_not_judged), ""),
    };
    Badge { text, class, hint: None }
}

/// "23 of 2,093 tasks got their response too late."
pub fn reason(audit: &Audit, verdict: &Verdict) -> String {
    match verdict.principle {
        Principle::Response => response_reason(audit, verdict),
        Principle::Order => order_reason(verdict),
        Principle::ServerType if !audit.has_server_table => text!(dispatch_server_type_needs_table).to_owned(),
        Principle::ServerType => server_type_reason(verdict),
        Principle::EvenLoad if verdict.judged == 0 => text!(dispatch_load_not_judged).to_owned(),
        Principle::EvenLoad => load_reason(audit),
    }
}

/// Where the load is uneven, it adds what could explain that without any fault of the busiest server.
fn load_reason(audit: &Audit) -> String {
    let loads = audit.loads.iter().filter(|load| load.is_comparable());
    let mut uneven = loads.clone().filter(|load| !load.is_even());
    let may_hang = audit.overall.unanswered > 0 && uneven.clone().next().is_some();
    let doubts = [
        may_hang.then(|| text!(dispatch_load_unanswered)),
        uneven.any(|load| load.server_type.is_none()).then(|| text!(dispatch_load_types_unknown)),
    ];
    words::paragraph(loads.map(load_sentence).chain(doubts.into_iter().flatten().map(str::to_owned)))
}

fn response_reason(audit: &Audit, &Verdict { judged, left_out, breach_count, .. }: &Verdict) -> String {
    if judged == 0 {
        return text!(dispatch_response_not_judged).to_owned();
    }
    let result = match (breach_count, audit.overall.unanswered) {
        (0, _) => text!(dispatch_response_kept, judged),
        (breaches, 0) => text!(dispatch_response_broken, breaches, judged),
        (breaches, _) => text!(dispatch_response_broken_or_unanswered, breaches, judged),
    };
    let left_out = (left_out > 0).then(|| text!(dispatch_response_left_out, count = left_out));
    let on_server = |count: usize, server: &str| text!(dispatch_blame_server, count, server);
    let blame = blame_sentences(&audit.blame_for_lateness, on_server);
    let count = audit.overall.unanswered;
    let unanswered = (count > 0).then(|| text!(dispatch_response_unanswered, count));
    words::paragraph([result, blame, unanswered.unwrap_or_default(), left_out.unwrap_or_default()])
}

fn order_reason(&Verdict { judged, breach_count, .. }: &Verdict) -> String {
    if judged == 0 {
        return text!(dispatch_order_not_judged).to_owned();
    }
    match breach_count {
        0 => text!(dispatch_order_kept, judged),
        breaches => text!(dispatch_order_broken, breaches, judged),
    }
}

fn server_type_reason(&Verdict { judged, left_out, breach_count, .. }: &Verdict) -> String {
    if judged == 0 {
        return text!(dispatch_server_type_not_judged).to_owned();
    }
    let result = match breach_count {
        0 => text!(dispatch_server_type_kept, judged),
        breaches => text!(dispatch_server_type_broken, breaches, judged),
    };
    let left_out = (left_out > 0).then(|| text!(dispatch_server_type_left_out, count = left_out));
    words::paragraph([result, left_out.unwrap_or_default()])
}

fn load_sentence(load: &TypeLoad) -> String {
    let count = load.server_count;
    let servers = terms::servers_of_type(load.server_type);
    let deviation = Unit::Seconds.text(load.spread.deviation);
    let share = words::percent(load.spread.deviation / load.spread.mean);
    if load.is_even() {
        text!(dispatch_load_even, count, servers, deviation, share)
    } else {
        text!(dispatch_load_uneven, count, servers, deviation, share, busiest = load.busiest)
    }
}

/// "Its response took 326 ms, against a limit of 100 ms."
pub(super) fn breach_sentence(breach: &Breach) -> String {
    let limit = || words::millis(breach.task.class.response_limit());
    match &breach.kind {
        BreachKind::LateResponse { took } => {
            text!(dispatch_breach_late_response, took = words::millis(*took), limit = limit())
        }
        BreachKind::NoResponse { waited } => {
            text!(dispatch_breach_no_response, waited = words::millis(*waited), limit = limit())
        }
        BreachKind::WentAhead { priority, other_id, other_priority, other_waited: waited } => {
            if other_id.is_empty() {
                text!(dispatch_breach_went_ahead_of_unnamed, priority, other_priority, waited)
            } else {
                text!(dispatch_breach_went_ahead, priority, other = other_id, other_priority, waited)
            }
        }
        BreachKind::WrongServerType { preferred, used } => {
            let [preferred, used] = [*preferred, *used].map(terms::server_type);
            text!(dispatch_breach_wrong_type, preferred, used)
        }
        BreachKind::RanOnBusiestServer { run_time } => text!(dispatch_breach_on_busiest, run_time),
    }
}

/// The worst of the tasks that broke the principle, or `None` if no task did.
pub fn breaches_table(verdict: &Verdict, scope: &Scope) -> Option<Table> {
    if verdict.breach_count == 0 {
        return None;
    }
    let listed = verdict.breaches.len();
    let cut = (listed < verdict.breach_count).then(|| text!(dispatch_breaches_cut, count = listed));
    let caption = Caption::new(title(verdict.principle), scope)
        .defined_as(text!(define_verdicts))
        .with_note([cut.unwrap_or_default(), text!(times_in_zone, zone = scope.zone)]);
    let columns = [
        Column::new("id", phrase!(dispatch_column_id), Style::Plain),
        Column::new("content", phrase!(dispatch_column_content), Style::Plain),
        Column::new("server", phrase!(dispatch_column_server), Style::Plain),
        Column::new("received", phrase!(dispatch_column_received), Style::Plain),
        Column::new("text", phrase!(dispatch_column_what_happened), Style::Plain),
    ];
    let row = |breach: &Breach| {
        Row::new([
            Cell::text(breach.task.id.clone()),
            Cell::text(terms::content(&breach.task).to_owned()),
            Cell::text(breach.server.clone()),
            exact_time_cell(breach.task.received, scope.zone),
            Cell::text(breach_sentence(breach)),
        ])
    };
    Some(Table::new(caption, columns, verdict.breaches.iter().map(row).collect()))
}
