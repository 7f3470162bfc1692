//! Failures by reason. A reason that must stay out keeps its row and its figures, under a number.

use super::{Chapter, Context};
use crate::analysis::reasons::{ReasonTotals, Reasons, ReasonsQuery};
use crate::present::reasons;
use crate::words::{self, text};

pub(super) fn chapter(context: &Context) -> Chapter {
    let Context { data, view, subject, .. } = context;
    let mut answer = Reasons::of(data, &ReasonsQuery { filter: view.filter.clone(), task: None });
    // Neutral names pass through a snapshot, which the user knows nothing of.
    answer.totals.may_be_withheld &= subject.is_from_snapshot;
    let mut withheld = 0_usize;
    for (group, _) in &mut answer.largest {
        if !subject.options.reasons {
            group.example.clear();
        }
        if !group.reason.is_empty() && !subject.may_quote(&group.reason) {
            withheld += 1;
            group.reason = text!(report_reason_withheld, number = withheld);
        }
    }

    let ReasonTotals { groups, attempts, kills_left_out: kills, are_jobs, .. } = answer.totals;
    let kills = (kills > 0)
        .then(|| if are_jobs { text!(report_cancelled_left_out, kills) } else { text!(report_kills_left_out, kills) });
    let mut chapter = Chapter::default();
    let Some(mut table) = reasons::table(&answer, &context.scope) else {
        chapter.body.paragraph(&words::paragraph([text!(reasons_none), &kills.unwrap_or_default()]));
        return chapter;
    };
    let shown = answer.largest.len();
    let cut = text!(report_first_reasons, shown, groups, attempts);
    let has_masks = answer.largest.iter().any(|(group, _)| group.reason.contains('#'));
    // The page's own note tells where to click.
    table.caption.notes = vec![words::paragraph([
        if shown < groups { &cut } else { text!(reasons_note) },
        if has_masks { text!(reasons_masked) } else { "" },
        if withheld > 0 { text!(report_reasons_withheld) } else { "" },
        &kills.unwrap_or_default(),
    ])];
    if table.caption.title == super::ReportSection::Failures.title() {
        table.caption.title.clear();
    }
    // A page has no room for a whole traceback beside the reason that it comes to.
    table.remove_column("example");
    chapter.body.table(&table);
    chapter
}
