//! The section with the zone in which a day begins at midnight. It is written only if that is not the core's zone.

use super::container::{Section, Tag};
use super::{SnapshotError, problems};
use crate::analysis::data_set::DataSet;
use crate::model::Zone;

pub fn section(data: &DataSet) -> Option<Section> {
    let zone = data.runs.source_zone;
    let is_implied = zone == problems::assumed_zone(&data.summary).unwrap_or_default();
    (!is_implied).then(|| Section { tag: Tag::ZoneOfDates, blocks: vec![zone.to_string().into_bytes()] })
}

pub fn read(content: &[u8]) -> Result<Zone, SnapshotError> {
    str::from_utf8(content).ok().and_then(|name| name.parse().ok()).ok_or(SnapshotError::Content)
}
