//! What the timeline says of the future: the line at now, and the tooltip of an expected bar.

use super::{Marker, moment_in_zone};
use crate::analysis::frame::NowLine;
use crate::analysis::timeline::{ExpectedBar, Subject};
use crate::model::{Assumption, Zone};
use crate::present::chart::{Ink, Tip};
use crate::present::now::Clock;
use crate::support::text::printable;
use crate::words::{self, text};

impl Marker {
    pub fn now(NowLine { time, is_log_end }: NowLine, zone: Zone) -> Marker {
        let clock = Clock { now: time, zone }.time(time);
        let label = if is_log_end { text!(now_marker_log_end, clock) } else { text!(now_marker, clock) };
        let tip = Tip::new(text!(now_marker_tip).to_owned(), "").with(text!(now_tip_time), moment_in_zone(time, zone));
        Marker { time, ink: Ink::Text, label, tip }
    }
}

pub(super) fn tip(subject: &Subject, bar: &ExpectedBar, clock: Clock) -> Tip {
    let is_family = subject.task().is_none();
    let hint = if is_family { text!(timeline_tip_hint_unfold) } else { text!(now_tip_hint) };
    let in_zone = |time: String| text!(tip_time_in_zone, time, zone = clock.zone);
    let assumes = bar.expected.assumes.map(|assumes| match assumes {
        Assumption::RetriedNow => text!(now_assumes_retried),
        Assumption::SubmittedNow => text!(now_assumes_submitted),
        Assumption::NotHung => text!(now_assumes_not_hung),
    });
    Tip::new(text!(now_tip_title, task = subject.path()), hint)
        .with(text!(timeline_cycle), words::cycle(bar.cycle))
        .with(text!(now_tip_runs), is_family.then(|| words::count(bar.runs)))
        .with(text!(now_tip_start), (bar.drawn.from > clock.now).then(|| in_zone(clock.about(bar.drawn.from))))
        .with(text!(now_tip_last), is_family.then(|| printable(&bar.task.path).into_owned()))
        .with(text!(now_tip_end), in_zone(clock.about(bar.expected.end)))
        .with(text!(now_column_range), in_zone(clock.range(bar.expected)))
        .with(text!(now_tip_assumes), assumes.map(str::to_owned))
}
