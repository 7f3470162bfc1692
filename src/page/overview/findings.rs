//! What needs a look.

use leptos::prelude::*;
use runlens::analysis::findings::{FindingRow, FindingsQuery, Kind, PAGE_FINDINGS};
use runlens::present::chart::Sparkline;
use runlens::words;

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::Canvas;
use crate::shell::parts::task_link;
use crate::shell::tables::pager;

#[component]
pub fn FindingList() -> impl IntoView {
    let address = expect_context::<Address>();
    let findings = use_answer(move || {
        Some(address.view.with(|view| FindingsQuery { filter: view.filter.clone(), page: view.table_page }))
    });
    let place = Memo::new(move |_| findings.get().map_or((0, 0), |findings| (findings.page, findings.total)));
    let row = |finding: &FindingRow| {
        let badge = if matches!(finding.kind, Kind::Late | Kind::Slow | Kind::Shift) {
            "badge warning"
        } else {
            "badge failed"
        };
        let target = finding.clone();
        view! {
            <li>
                <span class=badge>{finding.kind.name()}</span>
                <div><p>{finding.text.clone()}</p><p class="path">{task_link(&finding.task, move |view| view.open_finding(&target))}</p></div>
                <Canvas<Sparkline> chart=Signal::stored(Some(Sparkline(finding.spark.clone()))) />
            </li>
        }
    };
    let remark = move || {
        let Some(findings) = findings.get() else { return "Reading every task’s history…".to_owned() };
        let too_new = (findings.too_new > 0)
            .then(|| format!("{} ran too seldom for anything to be usual.", words::counted(findings.too_new, "task")));
        format!("{}{}", if findings.total == 0 { "Nothing stands out. " } else { "" }, too_new.unwrap_or_default())
    };
    view! {
        <section class="card" aria-label="Needs a look">
            <h3>"Needs a look"</h3>
            <p class="muted">"Each task against its own history. What cost the most time comes first."</p>
            <ul class="findings">{move || findings.get().map(|findings| findings.rows.iter().map(row).collect_view())}</ul>
            <p class="muted" role="status">{remark}</p>
            <Show when=move || { place.get().1 > PAGE_FINDINGS }>{pager(place, PAGE_FINDINGS)}</Show>
        </section>
    }
}
