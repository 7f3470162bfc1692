//! The fields of a line. Blanks stand between them, and a text stands in quotes, with each quote in it doubled.

use crate::read::formats::batch::lines::Line;

#[derive(Clone, Copy)]
pub struct Fields<'a> {
    rest: &'a str,
    may_be_cut: bool,
}

impl<'a> Fields<'a> {
    pub fn new(line: Line<'a>) -> Fields<'a> {
        Fields { rest: line.text, may_be_cut: line.may_be_cut }
    }

    /// The next field if it is in quotes. Its own quotes are still doubled.
    pub fn quoted(&mut self) -> Option<&'a str> {
        let inside = self.rest.strip_prefix('"')?;
        let mut from = 0;
        loop {
            let quote = from + memchr::memchr(b'"', &inside.as_bytes()[from..])?;
            if inside.as_bytes().get(quote + 1) != Some(&b'"') {
                self.rest = inside[quote + 1..].trim_ascii_start();
                return Some(&inside[..quote]);
            }
            from = quote + 2;
        }
    }

    /// The next field if it is not in quotes, and is known to be whole.
    pub fn bare(&mut self) -> Option<&'a str> {
        let length = self.rest.bytes().position(|byte| byte.is_ascii_whitespace());
        let (field, rest) = self.rest.split_at(length.or((!self.may_be_cut).then_some(self.rest.len()))?);
        if field.is_empty() || field.starts_with('"') {
            return None;
        }
        self.rest = rest.trim_ascii_start();
        Some(field)
    }

    pub fn any(&mut self) -> Option<&'a str> {
        self.quoted().or_else(|| self.bare())
    }

    pub fn integer(&mut self) -> Option<i64> {
        self.bare()?.parse().ok()
    }

    pub fn skip(&mut self, count: usize) -> Option<()> {
        (0..count).try_for_each(|_| self.any().map(drop))
    }

    /// Skips a count, and that many items of so many fields each.
    pub fn skip_list(&mut self, fields_in_item: usize) -> Option<()> {
        let items = usize::try_from(self.integer()?).ok()?;
        self.skip(items.checked_mul(fields_in_item)?)
    }
}
