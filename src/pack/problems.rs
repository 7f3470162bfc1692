//! What was wrong with the files, in a snapshot's columns.
//!
//! The receiver should know that the data had gaps, even without the lines that show them.

use super::columns::Column::Misc;
use super::columns::{Reader, Writer};
use super::error::ensure;
use super::{PackOptions, Phrasebook, Purpose, SnapshotError};
use crate::analysis::summary::Summary;
use crate::model::{Example, Phrase, Problem, ProblemKind, SourceInfo, Zone};
use crate::support::text::printable;

const PROBLEMS: [ProblemKind; 19] = {
    use ProblemKind::*;
    [
        BrokenJson,
        NotARecord,
        MissingField,
        BadTime,
        BadValue,
        BadRow,
        OutOfOrder,
        RepeatedId,
        Unmatched,
        EndBeforeStart,
        UnknownStatus,
        UnknownNodes,
        OtherZone,
        OtherMessage,
        NeverRan,
        Repeated,
        WithoutAttempt,
        StrayTime,
        StrayRecord,
    ]
};

/// Unlike [`Summary::assumed_zone`], this counts the sources that are snapshots too.
pub fn assumed_zone(summary: &Summary) -> Option<Zone> {
    summary.sources.iter().find_map(|source| source.zone)
}

pub fn write(
    writer: &mut Writer,
    phrasebook: &mut Phrasebook,
    summary: &Summary,
    warnings: &[Phrase],
    options: &PackOptions,
    purpose: Purpose,
) {
    writer.text(&assumed_zone(summary).map(|zone| zone.to_string()).unwrap_or_default());
    writer.list(Misc, warnings, |writer, warning| writer.text(&phrasebook.enter(warning)));

    let of_sources = summary.sources.iter().flat_map(|source| source.problems.iter());
    // A link must be short, so it leaves out the records that were merely of no use.
    let is_kept = |problem: &&Problem| purpose != Purpose::Link || problem.kind.is_damage();
    let problems = Vec::from_iter(of_sources.chain(summary.problems.iter()).filter(is_kept));
    writer.list(Misc, problems, |writer, problem| {
        writer.code(Misc, &PROBLEMS, problem.kind);
        writer.number(Misc, problem.count);
        let examples = if options.keeps_quotes() { &problem.examples[..] } else { &[] };
        writer.list(Misc, examples, |writer, Example { line, cause, text }| {
            writer.number(Misc, *line);
            writer.text(&phrasebook.enter(cause));
            writer.text(text);
        });
    });
}

pub fn read(reader: &mut Reader, phrasebook: &Phrasebook, info: &mut SourceInfo) -> Result<(), SnapshotError> {
    let text = |reader: &mut Reader| reader.text().map(|text| printable(text).into_owned());
    let phrase = |reader: &mut Reader| reader.text().map(|sentence| phrasebook.look_up(sentence));
    info.zone = reader.text()?.parse().ok();
    info.warnings = reader.list(Misc, phrase)?;
    for _ in 0..reader.number::<usize>(Misc)? {
        let kind = reader.code(Misc, &PROBLEMS)?;
        let count = u64::from(reader.number::<u32>(Misc)?);
        let examples = reader.list(Misc, |reader| {
            Ok(Example { line: reader.number(Misc)?, cause: phrase(reader)?, text: text(reader)? })
        })?;
        ensure(examples.len() as u64 <= count)?;
        info.problems.absorb(Problem { kind, count, examples });
    }
    Ok(())
}
