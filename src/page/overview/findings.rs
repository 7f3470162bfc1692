//! What needs a look.

use leptos::prelude::*;
use runlens::analysis::findings::{FindingRow, FindingsQuery};
use runlens::present::chart::Sparkline;
use runlens::present::findings;
use runlens::words::text;

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::Canvas;
use crate::shell::parts::task_link;
use crate::show::{Pager, badge};

#[component]
pub fn FindingList() -> impl IntoView {
    let address = expect_context::<Address>();
    let answer = use_answer(move || {
        let view = address.view.read();
        Some(FindingsQuery { filter: view.filter.clone(), page: view.table_page })
    });
    let item = move |finding: &FindingRow| finding_item(finding.clone());
    let items = move || answer.get().map(|answer| answer.rows.iter().map(item).collect_view());
    let status = move || match answer.get() {
        Some(answer) => findings::status(&answer),
        None => text!(findings_working).to_owned(),
    };
    let part = Memo::new(move |_| answer.get().map(|answer| findings::part(&answer)).unwrap_or_default());
    view! {
        <section class="card" aria-label=text!(findings_heading)>
            <h3>{text!(findings_heading)}</h3>
            <p class="muted">{text!(findings_note)}</p>
            <ul class="findings">{items}</ul>
            <p class="muted" role="status">{status}</p>
            <Show when=move || part.get().is_partial()>
                <Pager part />
            </Show>
        </section>
    }
}

fn finding_item(finding: FindingRow) -> impl IntoView {
    let kind = badge(findings::badge(finding.account.symptom.kind()));
    let description = findings::description(&finding.account);
    let sparkline = Signal::stored(Some(Sparkline(finding.sparkline.clone())));
    let task = finding.task.clone();
    let link = task_link(&task, move |view| view.open_finding(&finding));
    view! {
        <li>
            {kind}
            <div>
                <p>{description}</p>
                <p class="path">{link}</p>
            </div>
            <Canvas<Sparkline> chart=sparkline />
        </li>
    }
}
