//! The Report dialog, which saves the HTML report and copies the hand-over note.

use leptos::html;
use leptos::prelude::*;
use leptos::task::spawn_local;
use runlens::engine::documents::ReportQuery;
use runlens::words::text;
use runlens::{ReportOptions, ReportSection};

use crate::address::Address;
use crate::ask::use_answer_with_status;
use crate::data::Data;
use crate::now::Moment;
use crate::reactive::{Show, effect, memo};
use crate::share::{copy_to_clipboard, save};
use crate::shell::parts::Dialog;
use worker::Request;

#[component]
pub fn ReportButton() -> impl IntoView {
    let open = RwSignal::new(false);
    // The choices outlast the dialog, so that a second report is as private as the first.
    let options = RwSignal::new(ReportOptions::default());
    view! {
        <button on:click=move |_| open.set(true)>{text!(report_button)}</button>
        <Dialog title=text!(report_button) open><Choices options /></Dialog>
    }
}

#[component]
fn Choices(options: RwSignal<ReportOptions>) -> impl IntoView {
    let data = expect_context::<Data>();
    let address = expect_context::<Address>();
    let Moment(moment) = expect_context();
    let query = move || ReportQuery::of(&address.view.read(), options.get());
    let outline_query = memo(move || {
        let mut query = query();
        query.options.leave_out.clear();
        query
    });
    let (answer, is_current) = use_answer_with_status(move || Some(outline_query.get()));
    let outline = memo(move || (*answer.get()?).clone().ok());
    // A note that was written before a box was ticked must not be there to copy.
    let note = memo(move || outline.get().filter(|_| is_current.get()).map(|outline| outline.hand_over));
    let status = RwSignal::new(String::new());
    effect(move || {
        options.track();
        status.set(String::new());
    });

    let period = move || match answer.get().as_deref() {
        Some(Ok(outline)) => outline.period.clone().unwrap_or_else(|error| error.to_string()),
        Some(Err(error)) => error.to_string(),
        None => text!(report_working).to_owned(),
    };
    let sections = memo(move || outline.get().map(|outline| outline.sections).unwrap_or_default());
    let save_report = move |_| {
        let Some(outline) = outline.get_untracked() else { return };
        save(data, outline.file_name, Request::WriteReport(Box::new(untrack(query)), moment.get_untracked()), status);
    };
    let cannot_save =
        move || !is_current.get() || outline.read().as_ref().is_none_or(|outline| outline.period.is_err());
    let field = NodeRef::<html::Textarea>::new();
    let copy = move |_| {
        let (Some(field), Some(Ok(note))) = (field.get_untracked(), note.get_untracked()) else { return };
        field.select();
        spawn_local(async move {
            let outcome =
                if copy_to_clipboard(&note).await { text!(report_copied) } else { text!(report_copy_by_hand) };
            status.try_set(outcome.to_owned());
        });
    };
    let shown_note = move || note.get().map(|note| note.unwrap_or_else(|error| error.to_string())).unwrap_or_default();
    view! {
        <div class="question report">
            <p>{period}</p>
            <Show when=move || outline.read().is_some()>
                <div class="choices" role="group" aria-label=text!(report_sections)>
                    {move || sections.get().into_iter().map(|section| section_box(options, section)).collect_view()}
                </div>
                <div class="choices">
                    {option_box(options, text!(report_include_reasons), |options| &mut options.reasons)}
                    {option_box(options, text!(share_neutral_names), |options| &mut options.neutral_names)}
                </div>
                <div class="dialog-foot">
                    <p class="muted">{text!(report_about_file)}</p>
                    <button class="primary" disabled=cannot_save on:click=save_report>{text!(report_save)}</button>
                </div>
                <textarea readonly rows="9" aria-label=text!(report_note) node_ref=field prop:value=shown_note></textarea>
                <div class="dialog-foot">
                    <p class="muted">{text!(report_about_note)}</p>
                    <button disabled=move || !matches!(*note.read(), Some(Ok(_))) on:click=copy>
                        {text!(report_copy)}
                    </button>
                </div>
            </Show>
            <p role="status">{status}</p>
        </div>
    }
}

fn checkbox(label: &'static str, is_checked: bool, set: Box<dyn Fn(bool)>) -> AnyView {
    let toggle = move |event| set(event_target_checked(&event));
    view! { <label><input type="checkbox" prop:checked=is_checked on:change=toggle />{label}</label> }.into_any()
}

fn section_box(options: RwSignal<ReportOptions>, section: ReportSection) -> AnyView {
    let set = move |is_wanted: bool| {
        options.update(|options| {
            options.leave_out.retain(|other| *other != section);
            options.leave_out.extend((!is_wanted).then_some(section));
        });
    };
    checkbox(section.title(), !options.read_untracked().leave_out.contains(&section), Box::new(set))
}

fn option_box(
    options: RwSignal<ReportOptions>,
    label: &'static str,
    field: fn(&mut ReportOptions) -> &mut bool,
) -> AnyView {
    let set = move |is_on| options.update(|options| *field(options) = is_on);
    checkbox(label, *field(&mut options.get_untracked()), Box::new(set))
}
