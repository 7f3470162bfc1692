//! The fields for the first and the last cycle of a period.

use leptos::ev;
use leptos::prelude::*;
use runlens::analysis::choices::InstantsQuery;
use runlens::model::Cycle;
use runlens::{Day, Period};

use crate::address::Address;
use crate::ask::use_answer;
use crate::reactive::memo;
use crate::shell::parts::InstantSelect;

#[derive(Clone, Copy, PartialEq)]
enum End {
    First,
    Last,
}

impl End {
    fn of(self, period: Period) -> Cycle {
        if self == End::First { period.first } else { period.last }
    }

    /// The period with this end at `cycle`, or `None` if that lies beyond the other end. One cycle stays one cycle when
    /// its first field is changed.
    fn moved(self, period: Period, cycle: Cycle) -> Option<Period> {
        let moved = match self {
            End::First if period.first == period.last => cycle.into(),
            End::First => Period { first: cycle, ..period },
            End::Last => Period { last: cycle, ..period },
        };
        (!moved.first.is_after(moved.last)).then_some(moved)
    }
}

/// `labels` name the two dates, and `time_labels` the lists of their instants.
#[component]
pub fn PeriodFields(
    labels: [&'static str; 2],
    time_labels: [&'static str; 2],
    period: Signal<Period>,
    loaded: Period,
    on_change: Callback<Period>,
) -> impl IntoView {
    view! {
        <EndField end=End::First label=labels[0] time_label=time_labels[0] period loaded on_change />
        <EndField end=End::Last label=labels[1] time_label=time_labels[1] period loaded on_change />
    }
}

#[component]
fn EndField(
    end: End,
    label: &'static str,
    time_label: &'static str,
    period: Signal<Period>,
    loaded: Period,
    on_change: Callback<Period>,
) -> impl IntoView {
    let cycle = memo(move || Some(end.of(period.get())));
    let instants = use_instants(cycle);
    // The browser reports a date after each digit. Those on the way are held against the period from before the first.
    let before_typing = StoredValue::new(None::<Period>);

    let set = move |cycle: Cycle, is_final: bool| {
        let before = before_typing.get_value().unwrap_or(period.get_untracked());
        // Only a final date may take the other end along.
        let moved = end.moved(before, cycle).or(is_final.then(|| cycle.into()));
        if let Some(moved) = moved.filter(|&moved| moved != period.get_untracked()) {
            on_change.run(moved);
        }
    };
    let set_day = move |event: &ev::Event, is_final: bool| {
        let Ok(day) = event_target_value(event).parse::<Day>() else { return };
        let old = end.of(period.get_untracked());
        if is_final || (loaded.first.day()..=loaded.last.day()).contains(&day) {
            set(old.plus_days(day.since(old.day())), is_final);
        }
    };
    let finish_typing = move |event: &ev::Event| {
        // An answer that removes the field blurs it too, after its state is gone.
        if before_typing.try_get_value().flatten().is_some() {
            set_day(event, true);
            before_typing.set_value(None);
        }
    };
    let on_key = move |event: ev::KeyboardEvent| match event.key().as_str() {
        "Enter" => finish_typing(&event),
        _ => before_typing.update_value(|before| *before = before.or(Some(period.get_untracked()))),
    };
    let day = memo(move || end.of(period.get()).day());
    view! {
        <div class="cycle-field">
            <label>
                {label}
                <input
                    type="date"
                    min=loaded.first.to_string()
                    max=loaded.last.to_string()
                    prop:value=move || day.get().to_string()
                    on:keydown=on_key
                    on:change=move |event| set_day(&event, before_typing.get_value().is_none())
                    on:pointerdown=move |event| finish_typing(&event)
                    on:blur=move |event| finish_typing(&event)
                />
            </label>
            <InstantSelect label=time_label instants cycle on_change=Callback::new(move |cycle| set(cycle, true)) />
        </div>
    }
}

/// The instants on the cycle's date.
fn use_instants(cycle: Memo<Option<Cycle>>) -> Memo<Vec<Cycle>> {
    let address = expect_context::<Address>();
    let answer = use_answer(move || {
        let mut filter = address.view.read().filter.clone();
        (filter.from, filter.to) = (None, None);
        Some(InstantsQuery { filter, cycle: cycle.get()? })
    });
    memo(move || answer.get().map(|instants| instants.to_vec()).unwrap_or_default())
}
