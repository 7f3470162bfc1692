//! Deadlines: the share on time, the margin on each cycle, and why each miss was late.

mod editor;

use std::sync::Arc;

use leptos::prelude::*;
use runlens::analysis::deadlines::{Deadlines, ListedDeadline};
use runlens::analysis::keys::RunKey;
use runlens::present::chart::MarginChart;
use runlens::present::deadlines as present;
use runlens::view::View;
use runlens::words::text;

use crate::address::Address;
use crate::ask::use_answer;
use crate::data::Data;
use crate::reactive::{Show, derived, effect, memo};
use crate::shell::parts::Refused;
use crate::show::{FigurePanel, Pager, TablePanel, Tiles};
use editor::{Draft, Editor};

type Answer = Memo<Option<Arc<Deadlines>>>;

#[component]
pub fn DeadlinesView() -> impl IntoView {
    let address = expect_context::<Address>();
    let data = expect_context::<Data>();
    let answer = use_answer(move || Some(address.view.read().deadlines_query()));
    // A chart says itself when it is drawn.
    effect(move || {
        if answer.get().is_some_and(|answer| answer.history.as_ref().is_none_or(|own| own.columns.is_empty())) {
            data.shown.set(true);
        }
    });
    let scope = address.part(View::scope);
    let list = memo(move || present::list_table(&*answer.get()?, &scope.read()));
    let part = derived(move || answer.get().map(|answer| present::part(&answer)).unwrap_or_default());
    let draft = Draft::default();
    view! {
        <Show
            when=move || answer.get().is_none_or(|answer| answer.has_cycles || answer.total > 0)
            fallback=|| view! { <Refused cause=text!(deadlines_need_cycles).to_owned() /> }
        >
            <p class="verdict" role="status">{move || answer.get().map(|answer| present::sentence(&answer))}</p>
            <Editor draft answer />
            <Show when=move || list.read().is_some()>
                <TablePanel table=list class="deadlines">
                    <Show when=move || part.get().is_partial()>
                        <Pager part page_in=|view| &mut view.lane_page />
                    </Show>
                </TablePanel>
            </Show>
            {move || Some(chosen_heading(&*answer.get()?, draft))}
            <HistoryPanels answer />
        </Show>
    }
}

/// The chosen deadline's name, its buttons and its tiles.
fn chosen_heading(answer: &Deadlines, draft: Draft) -> Option<AnyView> {
    let address = expect_context::<Address>();
    let ListedDeadline { deadline, source, tally } = answer.chosen.clone()?;
    let record = answer.history.as_ref().zip(tally.as_ref().ok());
    let introduction = match (record, &tally) {
        (Some((history, tally)), _) => Some(present::introduction(history, tally)),
        // The sentence at the top gives the error of a single deadline.
        (None, tally) => tally.as_ref().err().filter(|_| answer.total > 1).map(ToString::to_string),
    };
    let title = present::title(&deadline);
    let caption = present::tiles_caption(&deadline, &address.view.read_untracked().scope());
    let to_change = deadline.clone();
    let is_mistyped = tally.is_err();
    let target = deadline.target.clone();
    let speed_up = record.map(|_| {
        view! { <button on:click=move |_| address.go(|view| view.speed_up(&target))>{text!(speed_up_table)}</button> }
    });
    let heading = view! {
        <div class="task-head chart-head">
            <div>
                <h2>{title}</h2>
                <p class="sentence">{introduction}</p>
            </div>
            <div class="actions">
                {speed_up}
                <button on:click=move |_| draft.edit(&to_change, is_mistyped)>{text!(deadlines_change)}</button>
                <button on:click=move |_| address.go(|view| view.drop_deadline(&deadline, source))>
                    {present::drop_label(source)}
                </button>
            </div>
        </div>
        {record.map(|(history, tally)| view! { <Tiles tiles=present::tiles(history, tally) caption /> })}
    };
    Some(heading.into_any())
}

/// The chosen deadline's margins and misses.
#[component]
fn HistoryPanels(answer: Answer) -> impl IntoView {
    let address = expect_context::<Address>();
    let scope = address.part(View::scope);
    let record = move || {
        let answer = answer.get()?;
        let chosen = answer.chosen.clone()?;
        Some((chosen.deadline, answer.history.clone()?, chosen.tally.ok()?))
    };
    let figure =
        memo(move || record().and_then(|(deadline, own, _)| present::margins_figure(&deadline, &own, &scope.read())));
    let misses = memo(move || {
        record().and_then(|(deadline, own, tally)| present::misses_table(&deadline, &own, &tally, &scope.read()))
    });
    let part = derived(move || record().map(|(_, own, tally)| present::misses_part(&own, &tally)).unwrap_or_default());
    let open_cycle = Callback::new(move |(chart, index): (MarginChart, usize)| {
        let column = &chart.history.columns[index];
        address.go(|view| view.open_run(column.task.clone(), RunKey::on(column.cycle), None, true));
    });
    view! {
        <Show when=move || figure.read().is_some()>
            <FigurePanel<MarginChart> figure on_pick=open_cycle main=true />
        </Show>
        <Show when=move || misses.read().is_some()>
            <TablePanel table=misses class="deadlines misses">
                <Show when=move || part.get().is_partial()>
                    <Pager part />
                </Show>
            </TablePanel>
        </Show>
    }
}
