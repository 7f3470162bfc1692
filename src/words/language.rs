//! The languages that Runlens speaks, and which of them a thread speaks now.

use std::cell::Cell;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::text;

/// The language of sentences, labels, dates and durations. Keys, field names and users' own text are the same in all.
///
/// ```
/// use runlens::{Language, Length};
///
/// let complaint = Language::Chinese.during(|| "soon".parse::<Length>().unwrap_err());
/// assert!(complaint.starts_with("应为"));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Language {
    /// What every thread speaks at first.
    #[default]
    English,
    /// Simplified Chinese. A WebAssembly build leaves its catalogue out, and speaks English instead.
    Chinese,
}

thread_local! {
    static CURRENT: Cell<Language> = const { Cell::new(Language::English) };
}

impl Language {
    /// Does the work with all that this thread words in this language, and then goes back to the language before.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        /// It goes back even if the work panics.
        struct Before(Language);
        impl Drop for Before {
            fn drop(&mut self) {
                self.0.speak();
            }
        }
        let _before = Before(CURRENT.replace(self));
        work()
    }

    /// Makes it this thread's language from now on.
    #[doc(hidden)]
    pub fn speak(self) {
        CURRENT.set(self);
    }

    #[doc(hidden)]
    pub fn current() -> Language {
        CURRENT.get()
    }

    /// The value of HTML's `lang`, by which a browser picks fonts and a screen reader its voice.
    #[doc(hidden)]
    pub fn tag(self) -> &'static str {
        match self {
            Language::English => "en",
            Language::Chinese => "zh-CN",
        }
    }
}

/// `en` or `zh`, as in options and addresses.
impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Language::English => "en",
            Language::Chinese => "zh",
        })
    }
}

/// It takes `en` and `zh`, also with a script or a region, as in `zh-Hans-CN` or `en_GB`.
impl FromStr for Language {
    type Err = &'static str;

    fn from_str(tag: &str) -> Result<Language, Self::Err> {
        match tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase().as_str() {
            "en" => Ok(Language::English),
            "zh" => Ok(Language::Chinese),
            _ => Err(text!(expected_language)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tag_is_read_by_its_first_part() {
        let read = ["zh", "ZH-Hans-CN", "zh_TW", "en-GB", "zha", ""].map(|tag| tag.parse().ok());
        let (english, chinese) = (Some(Language::English), Some(Language::Chinese));
        assert_eq!(read, [chinese, chinese, chinese, english, None, None]);
    }

    #[test]
    fn a_language_holds_for_its_own_work_and_thread() {
        let tasks = || text!(count_tasks, count = 2);
        Language::Chinese.during(|| {
            assert_eq!(Language::English.during(tasks), "2 tasks");
            assert_eq!(std::thread::spawn(tasks).join().unwrap(), "2 tasks");
            assert_eq!(tasks(), "2个任务");
        });
        assert_eq!(tasks(), "2 tasks");
    }
}
