//! Takes a text apart from left to right.

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// What is left to read.
    pub rest: &'a str,
}

impl<'a> Cursor<'a> {
    pub fn new(text: &'a str) -> Cursor<'a> {
        Cursor { rest: text }
    }

    pub fn is_at_end(&self) -> bool {
        self.rest.is_empty()
    }

    fn take_while(&mut self, fits: impl Fn(&u8) -> bool) -> &'a str {
        let (taken, rest) = self.rest.split_at(self.rest.bytes().take_while(fits).count());
        self.rest = rest;
        taken
    }

    pub fn digits(&mut self) -> &'a str {
        self.take_while(u8::is_ascii_digit)
    }

    pub fn letters(&mut self) -> &'a str {
        self.take_while(u8::is_ascii_alphabetic)
    }

    /// Passes over any number of these characters.
    pub fn skip(&mut self, any_of: &[char]) {
        self.rest = self.rest.trim_start_matches(any_of);
    }

    /// Passes over one of these characters, and says whether there was one.
    pub fn eat(&mut self, one_of: &[char]) -> bool {
        let Some(rest) = self.rest.strip_prefix(one_of) else { return false };
        self.rest = rest;
        true
    }

    /// Moves on by what `read` takes if it succeeds, and stays where it is if not.
    pub fn maybe<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let value = read(&mut ahead)?;
        *self = ahead;
        Some(value)
    }
}

/// A number of one or two digits, such as a day or an hour.
pub fn small_number(digits: &str) -> Option<u32> {
    if (1..=2).contains(&digits.len()) { digits.parse().ok() } else { None }
}

pub fn is_all_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
