//! Chooses what to compare with what.

use leptos::prelude::*;
use runlens::present::compare;
use runlens::words::text;
use runlens::{CompareOptions, Period};

use super::period_fields::PeriodFields;
use crate::address::Address;
use crate::reactive::{Show, derived};

/// The controls that choose the two sides, within the `loaded` cycles.
#[component]
pub fn Sides(loaded: Period) -> impl IntoView {
    let address = expect_context::<Address>();
    let options = address.part(|view| view.compare_query().options);
    let own = derived(move || options.get().cycle.unwrap_or(loaded.last.into()));
    let against = derived(move || options.get().against.unwrap_or(loaded.first.into()));
    let is_against_cycles = move || options.get().against.is_some();

    let edit = move |change: &dyn Fn(&mut CompareOptions)| {
        address.go(|view| {
            change(&mut view.compare);
            view.table_page = 0;
        })
    };
    let set_own = Callback::new(move |period| edit(&|options| options.cycle = Some(period)));
    let set_against = Callback::new(move |period| edit(&|options| options.against = Some(period)));
    let choose_kind = move |event| {
        let wants_cycles = event_target_value(&event) == "dates";
        let neighbour = own.get_untracked().neighbour(loaded);
        edit(&|options| options.against = wants_cycles.then_some(neighbour));
    };
    let caveats = address.part(move |view| compare::caveats(own.get(), view.compare.against, &view.filter));
    view! {
        <section class="card settings" aria-label=text!(compare_settings)>
            <div class="fields">
                <PeriodFields
                    labels=[text!(compare_cycle), text!(compare_up_to)]
                    time_labels=[text!(compare_cycle_time), text!(compare_up_to_time)]
                    period=own
                    loaded
                    on_change=set_own
                />
                <label>
                    {text!(compare_against)}
                    <select on:change=choose_kind>
                        <option value="usual" prop:selected=move || !is_against_cycles()>
                            {text!(compare_against_usual)}
                        </option>
                        <option value="dates" prop:selected=is_against_cycles>{text!(compare_against_cycles)}</option>
                    </select>
                </label>
                <Show when=is_against_cycles>
                    <PeriodFields
                        labels=[text!(compare_from), text!(compare_to)]
                        time_labels=[text!(compare_from_time), text!(compare_to_time)]
                        period=against
                        loaded
                        on_change=set_against
                    />
                </Show>
            </div>
            <Show when=move || !caveats.read().is_empty()>
                <p class="hint">{caveats}</p>
            </Show>
        </section>
    }
}
