//! Each language's catalogue, parsed when it is first needed.
//!
//! A native program holds both. A browser fetches the Chinese one only for those who read it.

use std::sync::{LazyLock, OnceLock};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentResource, FluentValue};

use super::{Language, count};

type Bundle = FluentBundle<FluentResource>;

static ENGLISH: LazyLock<Bundle> =
    LazyLock::new(|| parse(Language::English, include_str!(concat!(env!("OUT_DIR"), "/en.ftl"))));
static CHINESE: OnceLock<Bundle> = OnceLock::new();

/// The catalogues in which to look for an entry: that of the thread's language, and then the English one.
pub fn in_order() -> impl Iterator<Item = &'static Bundle> {
    let translation = match Language::current() {
        Language::English => None,
        Language::Chinese => chinese().map(|source| CHINESE.get_or_init(|| parse(Language::Chinese, source))),
    };
    translation.into_iter().chain(std::iter::once_with(|| &*ENGLISH))
}

fn parse(language: Language, source: &str) -> Bundle {
    let mut bundle = FluentBundle::new_concurrent(vec![language.tag().parse().expect("it is a language tag")]);
    bundle.add_resource_overriding(FluentResource::try_new(source.to_owned()).expect("the build has parsed it"));
    // Fluent's invisible marks around each value would end up in terminals and CSV files.
    bundle.set_use_isolating(false);
    bundle.set_formatter(Some(|value, _| match value {
        FluentValue::Number(number) => Some(count(number.value as u64)),
        _ => None,
    }));
    bundle
}

#[cfg(not(target_arch = "wasm32"))]
fn chinese() -> Option<&'static str> {
    Some(include_str!(concat!(env!("OUT_DIR"), "/zh.ftl")))
}

#[cfg(target_arch = "wasm32")]
use fetched::chinese;

#[cfg(target_arch = "wasm32")]
pub mod fetched {
    use std::hash::{DefaultHasher, Hasher};
    use std::sync::OnceLock;

    /// That of the Chinese catalogue which belongs to this build. `src/build.rs` works it out.
    pub const CHINESE_HASH: &str = env!("CHINESE_HASH");

    static CHINESE: OnceLock<String> = OnceLock::new();

    /// The text of the Chinese catalogue, once it has been taken.
    pub fn chinese() -> Option<&'static str> {
        CHINESE.get().map(String::as_str)
    }

    /// Takes the text of the Chinese catalogue, unless it is not this build's: another may have other placeholders.
    pub fn take_chinese(source: String) {
        let mut hasher = DefaultHasher::new();
        hasher.write(source.as_bytes());
        if CHINESE_HASH.parse() == Ok(hasher.finish()) {
            CHINESE.get_or_init(|| source);
        }
    }
}
