//! The Chinese catalogue against the English one, and what is written and read the Chinese way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement, VariantKey};
use runlens::model::attribute::Attribute;
use runlens::model::{Deadline, Span};
use runlens::words::{self, text};
use runlens::{Day, Language, Length};

use crate::layers::source_folder;

/// The command line speaks only English.
const UNTRANSLATED_FILE: &str = "command_line.ftl";

/// What a translation of an entry must keep.
#[derive(Default)]
struct Outline {
    /// The placeholders whose values the reader sees.
    shown: BTreeSet<String>,
    /// The placeholders that choose between variants.
    selectors: BTreeSet<String>,
    /// The variants that mean something else than the others, and do not just have another plural.
    cases: BTreeSet<String>,
    is_one_line_of_text: bool,
    text: String,
}

impl Outline {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += value,
                PatternElement::Placeable { expression: Expression::Inline(inline) } => self.shown.extend(name(inline)),
                PatternElement::Placeable { expression: Expression::Select { selector, variants } } => {
                    self.selectors.extend(name(selector));
                    for variant in variants {
                        let (VariantKey::Identifier { name: key } | VariantKey::NumberLiteral { value: key }) =
                            variant.key;
                        if key == "0" || !(["one", "other"].contains(&key) || key.parse::<u8>().is_ok()) {
                            self.cases.insert(key.to_owned());
                        }
                        self.add(&variant.value);
                    }
                }
            }
        }
    }

    fn placeholders(&self) -> BTreeSet<String> {
        &self.shown | &self.selectors
    }
}

fn name(expression: &InlineExpression<&str>) -> Option<String> {
    if let InlineExpression::VariableReference { id } = expression { Some(id.name.to_owned()) } else { None }
}

/// A language's entries, each under its file and id.
fn catalogue(language: Language) -> BTreeMap<String, Outline> {
    let mut entries = BTreeMap::new();
    for file in fs::read_dir(source_folder().join(format!("words/{language}"))).unwrap().map(Result::unwrap) {
        let file_name = file.file_name().into_string().unwrap();
        if file_name == UNTRANSLATED_FILE || !file_name.ends_with(".ftl") {
            continue;
        }
        let source = fs::read_to_string(file.path()).unwrap();
        for entry in fluent_syntax::parser::parse(source.as_str()).unwrap().body {
            let Entry::Message(message) = entry else { continue };
            let pattern = message.value.unwrap();
            let is_one_line_of_text = matches!(pattern.elements[..], [PatternElement::TextElement { .. }]);
            let mut outline = Outline { is_one_line_of_text, ..Outline::default() };
            outline.add(&pattern);
            let place = format!("{file_name}: {}", message.id.name);
            assert!(entries.insert(place.clone(), outline).is_none(), "{language}/{place} is there twice");
        }
    }
    entries
}

fn has_chinese(text: &str) -> bool {
    text.contains(|character| ('\u{4e00}'..='\u{9fff}').contains(&character))
}

fn fault_in(translation: Option<&Outline>, english: &Outline) -> Option<&'static str> {
    let Some(chinese) = translation else { return Some("is missing") };
    // Names and examples are the same in both languages, and have few plain words.
    let is_plain_word = |word: &&str| word.len() > 1 && word.bytes().all(|byte| byte.is_ascii_lowercase());
    let is_prose = chinese.text.split(' ').filter(is_plain_word).count() > 1;
    if !english.shown.is_subset(&chinese.shown) {
        Some("lacks a placeholder")
    } else if !chinese.placeholders().is_subset(&english.placeholders()) {
        Some("has a placeholder that gets no value")
    } else if !english.cases.is_subset(&chinese.cases) {
        Some("lacks a variant")
    } else if english.is_one_line_of_text && !chinese.is_one_line_of_text {
        Some("must be one line of plain text")
    } else if is_prose && !has_chinese(&chinese.text) {
        Some("is still English")
    } else {
        None
    }
}

#[test]
fn every_entry_is_translated_with_its_placeholders() {
    let [english, chinese] = [Language::English, Language::Chinese].map(catalogue);
    let faults = english.iter().filter_map(|(place, entry)| Some((place, fault_in(chinese.get(place), entry)?)));
    let unknown =
        chinese.keys().filter(|place| !english.contains_key(*place)).map(|place| (place, "is not in English"));
    let faults = String::from_iter(faults.chain(unknown).map(|(place, fault)| format!("zh/{place} {fault}\n")));
    assert!(faults.is_empty(), "{faults}");
}

#[test]
fn every_attribute_is_called_the_same_in_a_sentence_as_alone() {
    Language::Chinese.during(|| {
        for attribute in Attribute::all() {
            assert_eq!(text!(usage_key, key = attribute.key()).trim(), words::attribute(attribute));
        }
    });
}

#[test]
fn dates_go_from_the_year_to_the_day() {
    let day = |text: &str| text.parse::<Day>().unwrap();
    Language::Chinese.during(|| {
        assert_eq!(words::day(day("2020-12-17")), "2020年12月17日 周四");
        assert_eq!(words::days(day("2020-12-01"), day("2020-12-31")), "2020年12月1日至31日");
        assert_eq!(words::days(day("2020-11-30"), day("2020-12-31")), "2020年11月30日至12月31日");
        assert_eq!(words::days(day("2020-12-31"), day("2021-01-01")), "2020年12月31日至2021年1月1日");
        assert_eq!(text!(snapshot_too_many_attempts, millions = 20), "加载它会使数据超过2000万次尝试的上限。");
    });
}

#[test]
fn durations_are_written_in_chinese_and_can_be_typed_as_they_are_shown() {
    for (seconds, text) in
        [(45, "45秒"), (614, "10分14秒"), (840, "14分钟"), (4_320, "1小时12分"), (93_600, "1天2小时")]
    {
        assert_eq!(Language::Chinese.during(|| words::span(Span::seconds(seconds))), text);
        assert_eq!(text.parse::<Length>(), seconds.to_string().parse());
    }
    for text in ["7.5秒", "1501分钟", "36小时"] {
        assert_eq!(Language::Chinese.during(|| text.parse::<Length>().unwrap().worded()), text);
    }
    assert_eq!(Deadline::parse_due("06：30"), Some(Span::seconds(23_400)));
}
