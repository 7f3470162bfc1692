//! The pending elements of an array job, which share one row.

use crate::model::hostlist;
use crate::read::error::ReadError;
use crate::support::limits;
use crate::words::phrase;

pub struct Elements {
    /// There is always at least one.
    pub ids: Vec<String>,
    /// True if sacct has cut the list short, so that there are more.
    pub is_cut: bool,
}

/// Spells out an id such as `500_[4-6,9%2]`. If no element can be read, the id stands for one job.
pub fn elements(id: &str, line: u64) -> Result<Elements, ReadError> {
    // A list that is too long ends in `...]`, or in `+` in a column of fixed width. Its last item may lack digits.
    let is_cut = id.ends_with("...]") || !id.ends_with(']');
    // What follows the `%` is how many elements may run at once.
    let list = match (id.split_once('%'), id.rsplit_once(',')) {
        (_, Some((whole_items, _))) if is_cut => format!("{whole_items}]"),
        (Some((items, _)), _) if !is_cut => format!("{items}]"),
        _ => id.to_owned(),
    };
    match hostlist::count(&list).filter(|_| list.contains('[')) {
        None => Ok(Elements { ids: vec![id.to_owned()], is_cut: true }),
        Some(count) if count > limits::LIST_ITEMS as u64 => {
            let line = line.to_string();
            Err(ReadError::Unusable(phrase!(read_refusal_too_many_array_elements, line, limit = limits::LIST_ITEMS)))
        }
        Some(_) => Ok(Elements { ids: hostlist::names(&list), is_cut }),
    }
}

/// The elements whose bits are set in hexadecimal digits: `3F0` gives `4,5,6,7,8,9`.
pub fn list_of_mask(digits: &str) -> Option<String> {
    let mut elements = Vec::new();
    for (place, digit) in digits.chars().rev().enumerate() {
        let bits = digit.to_digit(16)?;
        elements.extend((0..4).filter(|bit| bits >> bit & 1 == 1).map(|bit| (4 * place + bit).to_string()));
        // The list is refused once it is past the limit, so the rest need not be spelled.
        if elements.len() > limits::LIST_ITEMS {
            break;
        }
    }
    (!elements.is_empty()).then(|| elements.join(","))
}
