//! Which columns and values are fit to be tags. Tags travel in links, so what may be a secret or free text is not.

use crate::model::tags::is_reserved_key;
use crate::read::values::could_be_time;

/// A longer name, in characters, is cut.
const MAX_KEY_CHARS: usize = 40;
/// A value with more characters or words than these is free text.
const MAX_VALUE_CHARS: usize = 60;
const MAX_VALUE_WORDS: usize = 5;
/// So many letters and digits in a row, with both among them, look like a key or a hash.
const TOKEN_CHARS: usize = 16;
/// It stands before a key that is taken, as in `table_size`.
const OWN_KEY_PREFIX: &str = "table_";

/// A column is left out if its name has one of these anywhere.
#[rustfmt::skip]
const UNFIT_STEMS: [&str; 18] = [
    "passw", "passphrase", "kennwort", "密码", "secret", "token", "credential", "apikey", "accesskey", "privatekey",
    "authoriz", "cookie", "comment", "descript", "message", "command", "remark", "argument",
];
/// A column is left out if its name has one of these as a word.
#[rustfmt::skip]
const UNFIT_WORDS: [&str; 16] = [
    "pass", "pwd", "pw", "pin", "key", "auth", "session", "dsn", "note", "notes", "msg", "cmd", "args", "script",
    "text", "details",
];

/// `key` is the column's name with nothing but its letters and digits.
pub fn is_fit_name(name: &str, key: &str) -> bool {
    let name = name.to_lowercase();
    let is_unfit_word = |word: &str| UNFIT_WORDS.contains(&word);
    !key.is_empty()
        && !UNFIT_STEMS.iter().any(|stem| key.contains(stem))
        && !name.split(|c: char| !c.is_alphanumeric()).any(is_unfit_word)
}

pub fn is_fit_value(value: &str) -> bool {
    let is_free_text = value.chars().count() > MAX_VALUE_CHARS
        || value.split_whitespace().count() > MAX_VALUE_WORDS
        || value.contains(char::is_control);
    let is_token = |part: &str| {
        part.len() >= TOKEN_CHARS
            && part.contains(|c: char| c.is_ascii_digit())
            && part.contains(|c: char| c.is_ascii_alphabetic())
    };
    let may_be_secret =
        value.contains('=') || value.contains("://") || value.split(|c: char| !c.is_ascii_alphanumeric()).any(is_token);
    !(is_free_text || may_be_secret || could_be_time(value))
}

/// The column's name in lower case, made such that `--where` and `--by` can name it and nothing else.
pub fn tag_key(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let name = String::from_iter(name.to_lowercase().chars().take(MAX_KEY_CHARS));
    let mut key = name.replace(|c: char| c == '=' || c == ',' || c.is_control(), "_").trim().to_owned();
    while is_reserved_key(&key) || is_taken(&key) {
        key.insert_str(0, OWN_KEY_PREFIX);
    }
    key
}
