//! What shows only when the lists of work are side by side.

use foldhash::HashSet;

use crate::model::{Format, Source};
use crate::support::text::excerpt;
use crate::words::phrase;

const QUOTED_NAME_CHARS: usize = 60;

/// Warns of each list that has a name twice, or one that an earlier list has. Every row is planned all the same.
pub fn warn_of_repeated_names(sources: &mut [Source]) {
    let mut seen = HashSet::default();
    let mut distinct = Vec::new();
    for Source { info, lists, .. } in sources {
        // A file that was given twice counts once, and a log may well run a task many times.
        if !matches!(info.format, Format::WorkList | Format::Requests) || distinct.contains(&&*lists) {
            continue;
        }
        distinct.push(&*lists);
        let of_work = lists.work.iter().map(|work| (Format::WorkList, work.task.as_str()));
        let of_requests = lists.qos_tasks.iter().map(|task| (Format::Requests, task.task.as_str()));
        let own_rows = of_work.chain(of_requests).filter(|&(format, _)| format == info.format);
        let repeated = Vec::from_iter(own_rows.filter(|&(format, name)| !seen.insert((format as u8, name))));
        // A snapshot has the warning of its files already.
        if let Some((_, name)) = repeated.first().filter(|_| info.snapshot.is_none()) {
            let name = excerpt(name.as_bytes(), QUOTED_NAME_CHARS);
            info.warnings.push(phrase!(read_warning_repeated_names, count = repeated.len(), name));
        }
    }
}
