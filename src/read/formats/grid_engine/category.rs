//! What a job asked for, from its category: `-q all.q -l h_rt=3600,h_vmem=2G -pe smp 4`.

use crate::read::formats::batch::job::Measures;
use crate::read::formats::batch::values::{KIB, number, number_and_unit, optional, power_of_prefix, seconds};
use crate::read::intake::Intake;

/// In each list, the first that a job has counts.
const TIME_LIMITS: [&str; 2] = ["h_rt", "s_rt"];
const MEMORY: [&str; 4] = ["m_mem_free", "mem_free", "h_rss", "h_vmem"];
const GPUS: [&str; 2] = ["gpu", "gpus"];

pub fn requests(category: &str, slots: f64, intake: &mut Intake) -> Measures {
    // A soft request is only a wish.
    let hard = category.split(" -soft ").next().unwrap_or(category);
    let words = hard.split(' ');
    let lists = words.clone().zip(words.skip(1)).filter(|&(option, _)| option == "-l");
    let pairs = Vec::from_iter(lists.flat_map(|(_, list)| list.split(',')).filter_map(|pair| pair.split_once('=')));
    let mut first_of = |names: &[&str], parse| {
        let &(name, value) = names.iter().find_map(|name| pairs.iter().find(|(own, _)| own == name))?;
        // A site may declare a resource as a flag.
        let is_no_amount = ["INFINITY", "TRUE", "FALSE"].iter().any(|word| word.eq_ignore_ascii_case(value));
        optional(intake, name, if is_no_amount { "" } else { value }, parse)
    };
    Measures {
        time_limit: first_of(&TIME_LIMITS, seconds),
        memory_requested: first_of(&MEMORY, bytes).map(|for_each_slot| for_each_slot * slots.max(1.0)),
        gpus: first_of(&GPUS, number),
        ..Measures::default()
    }
}

/// `1K` is 1,024 bytes, and `1k` is 1,000.
fn bytes(text: &str) -> Option<f64> {
    let (count, prefix) = number_and_unit(text)?;
    let base = if prefix.bytes().all(|letter| letter.is_ascii_uppercase()) { KIB } else { 1_000.0 };
    Some(count * base.powi(power_of_prefix(prefix)?))
}
