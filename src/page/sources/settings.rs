//! The settings of one source. A change reads it again.

use leptos::prelude::*;
use runlens::model::{SourceInfo, StatusWord};
use runlens::read::Settings;
use runlens::sources::{Listed, SourceId};
use runlens::words::{self, text};
use runlens::{DateOrder, DecimalMark, Encoding, Outcome};

use crate::address::Address;
use crate::data::Data;
use crate::shell::parts::{ZoneSelect, plain};

/// Edits the settings of the source that it was made for.
#[derive(Clone, Copy)]
struct Editor {
    data: Data,
    id: StoredValue<SourceId>,
}

impl Editor {
    fn new(id: &SourceId) -> Editor {
        Editor { data: expect_context(), id: StoredValue::new(id.clone()) }
    }

    fn edit(self, edit: &dyn Fn(&mut Settings)) {
        self.data.correct(&[self.id.get_value()], &|_, settings| edit(settings));
    }
}

/// A labelled list in which the first entry stands for no choice. `on_change` gets the key of any other.
pub fn optional_select(
    label: String,
    none: &'static str,
    options: Vec<(String, String)>,
    chosen: Option<String>,
    on_change: Box<dyn Fn(Option<String>)>,
) -> AnyView {
    let option = |(key, title): (String, String)| {
        let is_chosen = chosen.as_ref() == Some(&key);
        view! { <option value=key prop:selected=is_chosen>{title}</option> }
    };
    let options = options.into_iter().map(option).collect_view();
    let choose = move |event| on_change(Some(event_target_value(&event)).filter(|key| !key.is_empty()));
    view! {
        <label>
            {label.clone()}
            <select aria-label=label on:change=choose>
                <option value="" prop:selected=chosen.is_none()>{none}</option>
                {options}
            </select>
        </label>
    }
    .into_any()
}

pub fn keyed(options: &[(&str, &str)]) -> Vec<(String, String)> {
    options.iter().map(|&(key, title)| (key.to_owned(), title.to_owned())).collect()
}

/// It is folded away unless one of them is set, or the encoding is in doubt. `info` is `None` if it is not loaded.
pub fn source_settings(source: &Listed, info: Option<&SourceInfo>) -> impl IntoView + use<> {
    let editor = Editor::new(&source.id);
    let Settings { zone, date_order, decimal_mark, encoding, .. } = source.settings.clone();
    let is_open = zone.is_some()
        || date_order.is_some()
        || decimal_mark.is_some()
        || encoding.is_some()
        || info.is_some_and(|info| info.encoding.is_some());

    let shared_zone = expect_context::<Address>().view.read_untracked().source_zone;
    let zone_kind = optional_select(
        text!(settings_zone_kind).to_owned(),
        text!(settings_zone_shared),
        keyed(&[("own", text!(settings_zone_own))]),
        zone.map(|_| "own".to_owned()),
        Box::new(move |key| editor.edit(&|settings| settings.zone = key.as_ref().map(|_| shared_zone))),
    );
    let own_zone = zone.map(|zone| {
        let choose = Callback::new(move |zone| editor.edit(&|settings| settings.zone = Some(zone)));
        view! { <label>{text!(settings_zone)}<ZoneSelect label=text!(settings_zone) zone on_change=choose /></label> }
    });
    let zones = info.is_none_or(SourceInfo::depends_on_zone).then_some((zone_kind, own_zone));

    let dates = optional_select(
        text!(settings_date_order).to_owned(),
        text!(settings_as_shown),
        keyed(&[("day", text!(question_day_first)), ("month", text!(question_month_first))]),
        date_order.map(|order| if order == DateOrder::DayFirst { "day" } else { "month" }.to_owned()),
        Box::new(move |key| {
            let order = key.map(|key| if key == "day" { DateOrder::DayFirst } else { DateOrder::MonthFirst });
            editor.edit(&|settings| settings.date_order = order);
        }),
    );
    let numbers = optional_select(
        text!(settings_decimal_mark).to_owned(),
        text!(settings_as_shown),
        keyed(&[("comma", text!(question_decimal_comma)), ("point", text!(question_decimal_point))]),
        decimal_mark.map(|mark| if mark == DecimalMark::Comma { "comma" } else { "point" }.to_owned()),
        Box::new(move |key| {
            let mark = key.map(|key| if key == "comma" { DecimalMark::Comma } else { DecimalMark::Point });
            editor.edit(&|settings| settings.decimal_mark = mark);
        }),
    );
    let set_encoding =
        move |encoding: Option<Encoding>| editor.edit(&|settings| settings.encoding.clone_from(&encoding));
    view! {
        <details open=is_open>
            <summary>{text!(settings_title)}</summary>
            <div class="fields">
                {zones}
                {dates}
                {numbers}
                <EncodingSelect chosen=encoding on_change=Callback::new(set_encoding) />
            </div>
        </details>
    }
}

/// Lets the user say what the words for a status mean that Runlens does not know.
pub fn status_words(id: &SourceId, words: &[StatusWord]) -> impl IntoView + use<> {
    let editor = Editor::new(id);
    let select = |StatusWord { word, meaning }: &StatusWord| {
        let word = word.clone();
        optional_select(
            text!(sources_status_means, word = plain(&word)),
            words::DASH,
            keyed(&Outcome::ALL.map(|outcome| (outcome.name(), words::outcome(outcome)))),
            meaning.map(|meaning| meaning.name().to_owned()),
            Box::new(move |key| {
                let meaning = key.and_then(|key| key.parse().ok());
                editor.edit(&|settings| settings.set_status(&word, meaning));
            }),
        )
    };
    let selects = words.iter().map(select).collect_view();
    (!words.is_empty()).then(|| view! { <div class="fields">{selects}</div> })
}

#[component]
pub fn EncodingSelect(chosen: Option<Encoding>, on_change: Callback<Option<Encoding>>) -> impl IntoView {
    let encodings = keyed(&[
        ("windows-1252", text!(question_encoding_western)),
        ("windows-1250", text!(question_encoding_central)),
        ("windows-1251", text!(question_encoding_cyrillic)),
        ("gb18030", text!(question_encoding_simplified)),
        ("big5", text!(question_encoding_traditional)),
        ("shift_jis", text!(question_encoding_japanese)),
        ("euc-kr", text!(question_encoding_korean)),
        ("utf-16le", text!(question_encoding_utf_16le)),
        ("utf-16be", text!(question_encoding_utf_16be)),
    ]);
    optional_select(
        text!(question_encoding).to_owned(),
        text!(question_encoding_utf_8),
        encodings,
        chosen.map(|encoding| encoding.to_string()),
        Box::new(move |key| on_change.run(key.and_then(|key| key.parse().ok()))),
    )
}
