//! What needs a look.

use leptos::prelude::*;
use runlens::analysis::findings::{Among, FindingRow, FindingsQuery};
use runlens::present::chart::Sparkline;
use runlens::present::findings;
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::ask::use_answer;
use crate::canvas::Canvas;
use crate::reactive::{Show, memo};
use crate::shell::parts::task_link;
use crate::show::{Pager, badge, definition};

#[component]
pub fn FindingList(among: Among, #[prop(optional)] class: &'static str) -> impl IntoView {
    let address = expect_context::<Address>();
    // A cluster's findings stand beside another list that has pages.
    let page_in: fn(&mut View) -> &mut usize =
        if among == Among::Cluster { |view| &mut view.lane_page } else { |view| &mut view.table_page };
    let answer = use_answer(move || {
        let mut view = address.view.get();
        Some(FindingsQuery { page: *page_in(&mut view), filter: view.filter, among, deadlines: view.deadlines })
    });
    let (heading, note) = findings::heading(among);
    let item = move |finding: &FindingRow| finding_item(finding.clone());
    let items = move || answer.get().map(|answer| answer.rows.iter().map(item).collect_view());
    let status = move || match answer.get() {
        Some(answer) => findings::status(&answer),
        None => text!(findings_working).to_owned(),
    };
    let part = memo(move || answer.get().map(|answer| findings::part(&answer)).unwrap_or_default());
    view! {
        <section class=format!("card {class}") aria-label=heading>
            <h3>{heading}</h3>
            <p class="muted">{note}</p>
            {definition(findings::definition(among))}
            <ul class="findings">{items}</ul>
            <p class="muted" role="status">{status}</p>
            <Show when=move || part.get().is_partial()>
                <Pager part page_in />
            </Show>
        </section>
    }
}

fn finding_item(finding: FindingRow) -> impl IntoView {
    let kind = badge(findings::badge(finding.account.symptom.kind()));
    let description = findings::description(&finding.account);
    let task = finding.task.clone();
    let is_of_cluster = finding.jobs.is_some();
    let sparkline = Signal::stored(Some(Sparkline(finding.sparkline.clone())));
    let open = move |view: &mut View| view.open_finding(&finding);
    let link = if is_of_cluster {
        let address = expect_context::<Address>();
        view! { <p><a href=move || address.href_after(&open)>{text!(findings_show_jobs)}</a></p> }.into_any()
    } else {
        view! { <p class="path">{task_link(&task, open)}</p> }.into_any()
    };
    view! {
        <li class:of-cluster=is_of_cluster>
            {kind}
            <div>
                <p>{description}</p>
                {link}
            </div>
            {(!is_of_cluster).then(|| view! { <Canvas<Sparkline> chart=sparkline /> })}
        </li>
    }
}
