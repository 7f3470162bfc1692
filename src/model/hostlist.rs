//! Lists of nodes in Slurm's notation: `r2-[09-11,14],gpu7`. They are kept as text, and spelled out on demand.

use std::fmt::Write;

use smallvec::SmallVec;

/// A range of numbers, such as `09-11` or an array job's `0-8:2`.
#[derive(Clone, Copy)]
struct Range {
    first: u64,
    last: u64,
    step: u64,
    /// How many digits each number is padded to.
    width: usize,
}

impl Range {
    fn parse(text: &str) -> Option<Range> {
        let number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()).then(|| text.parse::<u64>().ok())?;
        let (ends, step) = text.split_once(':').unwrap_or((text, "1"));
        let (first, last) = ends.split_once('-').unwrap_or((ends, ends));
        let range = Range { first: number(first)?, last: number(last)?, step: number(step)?, width: first.len() };
        (range.first <= range.last && range.step > 0 && range.width <= MAX_DIGITS).then_some(range)
    }

    /// Whether one of its numbers is written with these very digits.
    fn has(&self, digits: &str) -> bool {
        let is_padded_alike = digits.len() == self.width || (digits.len() > self.width && !digits.starts_with('0'));
        let is_among =
            |number: u64| (self.first..=self.last).contains(&number) && (number - self.first).is_multiple_of(self.step);
        is_padded_alike && digits.parse().is_ok_and(is_among)
    }

    fn count(&self) -> u64 {
        ((self.last - self.first) / self.step).saturating_add(1)
    }
}

/// One item of a list, such as `r[1-2]n[8-9]x`.
struct Item<'a> {
    /// Each text that brackets follow, with the ranges in them.
    dimensions: SmallVec<[(&'a str, Vec<Range>); 2]>,
    /// The text after the last brackets.
    suffix: &'a str,
}

/// No 64-bit number has more digits than this.
const MAX_DIGITS: usize = 20;
/// A name has at most this many pairs of brackets.
const MAX_DIMENSIONS: usize = 8;

impl Item<'_> {
    fn count(&self) -> u64 {
        let sizes =
            self.dimensions.iter().map(|(_, ranges)| ranges.iter().map(Range::count).fold(0, u64::saturating_add));
        sizes.fold(1, u64::saturating_mul)
    }

    /// Whether `rest` is how one of its names goes on from this dimension. It spells out no range.
    fn matches(&self, dimension: usize, rest: &str) -> bool {
        let Some((text, ranges)) = self.dimensions.get(dimension) else { return rest == self.suffix };
        let Some(rest) = rest.strip_prefix(text) else { return false };
        let digits = rest.bytes().take(MAX_DIGITS).take_while(u8::is_ascii_digit).count();
        (1..=digits)
            .map(|length| rest.split_at(length))
            .any(|(number, after)| ranges.iter().any(|range| range.has(number)) && self.matches(dimension + 1, after))
    }

    /// Visits each name that begins with `name` and goes on from this dimension.
    fn spell(&self, dimension: usize, name: &mut String, visit: &mut dyn FnMut(&str)) {
        let Some((text, ranges)) = self.dimensions.get(dimension) else {
            name.push_str(self.suffix);
            return visit(name);
        };
        name.push_str(text);
        let stem = name.len();
        for &Range { first, last, step, width } in ranges {
            for number in (first..=last).step_by(step.try_into().unwrap_or(usize::MAX)) {
                name.truncate(stem);
                let _ = write!(name, "{number:0width$}");
                self.spell(dimension + 1, name, visit);
            }
        }
    }
}

fn parse(list: &str) -> Option<SmallVec<[Item<'_>; 2]>> {
    let mut items = SmallVec::new();
    let mut dimensions = SmallVec::new();
    let mut rest = list;
    loop {
        let (text, after) = rest.split_at(rest.find(['[', ']', ',']).unwrap_or(rest.len()));
        if let Some(after) = after.strip_prefix('[') {
            let (ranges, after) = after.split_once(']').filter(|_| dimensions.len() < MAX_DIMENSIONS)?;
            dimensions.push((text, ranges.split(',').map(Range::parse).collect::<Option<_>>()?));
            rest = after;
            continue;
        }
        if !(dimensions.is_empty() && text.trim().is_empty()) {
            let text = if dimensions.is_empty() { text.trim() } else { text };
            items.push(Item { dimensions: std::mem::take(&mut dimensions), suffix: text });
        }
        if after.is_empty() {
            return Some(items);
        }
        rest = after.strip_prefix(',')?.trim_start();
    }
}

/// How many names the list has, or `None` if it is not in this notation.
pub fn count(list: &str) -> Option<u64> {
    Some(parse(list)?.iter().map(Item::count).fold(0, u64::saturating_add))
}

/// Visits each name in the list. Text that is not in this notation is one name.
pub fn for_each(list: &str, mut visit: impl FnMut(&str)) {
    let Some(items) = parse(list) else { return visit(list) };
    for item in items {
        if item.dimensions.is_empty() {
            visit(item.suffix);
        } else {
            item.spell(0, &mut String::new(), &mut visit);
        }
    }
}

/// An empty list contains only the empty name.
pub fn contains(list: &str, name: &str) -> bool {
    if !list.contains(['[', ',']) {
        return list == name;
    }
    parse(list).map_or(list == name, |items| items.iter().any(|item| item.matches(0, name)))
}

pub fn names(list: &str) -> Vec<String> {
    let mut names = Vec::new();
    for_each(list, |name| names.push(name.to_owned()));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_keep_their_padding_and_multiply() {
        for (list, expected) in [
            ("r2-[09-11,14],gpu7", "r2-09 r2-10 r2-11 r2-14 gpu7"),
            ("r[1-2]n[8-9]x", "r1n8x r1n9x r2n8x r2n9x"),
            ("5_[0-8:4]", "5_0 5_4 5_8"),
            ("a, b", "a b"),
        ] {
            assert_eq!(names(list).join(" "), expected);
            assert_eq!(count(list), Some(expected.split(' ').count() as u64));
            assert!(expected.split(' ').all(|name| contains(list, name)));
            assert!(!["r2-9", "r2-12", "r2-010", "r1n8", "5_2", ""].iter().any(|name| contains(list, name)));
        }
    }

    #[test]
    fn a_vast_list_is_counted_without_being_spelled_out() {
        assert_eq!(count("a[1-999999999]b[1-1000]"), Some(999_999_999_000));
        assert_eq!([count("n[3-1]"), count("n[1-"), count("n]")], [None; 3]);
    }
}
