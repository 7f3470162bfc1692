//! The verdicts of an audit, each with the tasks behind it one click away.

use leptos::prelude::*;
use runlens::analysis::audit::{Audit, Verdict};
use runlens::analysis::frame::Scope;
use runlens::present::Table;
use runlens::present::dispatch::verdicts;
use runlens::words::text;

use super::panels::footnoted_table;
use crate::show::{badge, definition};

/// `side` names the audit in the exports of its tables, where it stands beside another.
pub fn verdict_list(audit: &Audit, side: Option<&str>, scope: &Scope) -> impl IntoView + use<> {
    let item = |verdict: &Verdict| {
        let mut breaches = verdicts::breaches_table(verdict, scope);
        if let Some(table) = &mut breaches {
            table.caption.context.extend(side.map(str::to_owned));
        }
        view! {
            <li>
                <h3>{verdicts::title(verdict.principle)}" "{badge(verdicts::badge(verdict))}</h3>
                <p>{verdicts::reason(audit, verdict)}</p>
                {breaches.map(|table| breach_details(table, verdict.breach_count))}
            </li>
        }
    };
    view! {
        <ul class="verdicts">{audit.verdicts.iter().map(item).collect_view()}</ul>
        {definition(text!(define_verdicts))}
    }
}

fn breach_details(table: Table, count: usize) -> impl IntoView {
    view! {
        <details>
            <summary>{text!(dispatch_breaches_summary, count)}</summary>
            {footnoted_table(table, text!(dispatch_breaches))}
        </details>
    }
}
