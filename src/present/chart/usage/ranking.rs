//! A bar for each of the groups with the most of a metric.

use std::sync::Arc;

use super::ink_of_group;
use crate::analysis::usage::{Metric, Usage};
use crate::present::chart::scene::{Align, Rect, Scene, Size, shortened_apart, text_width};
use crate::present::chart::{Chart, Ink, Tip};
use crate::words::{self, text};

const ROW_HEIGHT: f64 = 24.0;
const BAR_HEIGHT: f64 = 16.0;
const TEXT_GAP: f64 = 8.0;
/// The most of the chart's width that the names may take.
const MAX_NAMES_SHARE: f64 = 0.4;
/// A name in capitals, as a Nextflow process has, is so much wider than others.
const WIDTH_OF_CAPITALS: f64 = 1.2;

#[derive(Clone, PartialEq)]
pub struct RankingChart(pub Arc<Usage>);

impl Chart for RankingChart {
    /// A place in [`Usage::ranked`].
    type Mark = usize;

    const OWN_HEIGHT: Option<fn(&Self) -> f64> = Some(|chart| chart.0.ranked.len() as f64 * ROW_HEIGHT);

    fn scene(&self, size: Size) -> Scene<usize> {
        let Usage { metric, by, ranked, .. } = &*self.0;
        let values = Vec::from_iter(ranked.iter().map(|group| group.figures.get(*metric).unwrap_or_default()));
        let labels = Vec::from_iter(values.iter().map(|&value| metric.unit().text(value)));
        let names = Vec::from_iter(ranked.iter().map(|group| words::dimension_value(by, &group.key)));
        let has_capitals = names.iter().any(|name| 2 * name.chars().filter(|c| c.is_uppercase()).count() > name.len());
        let stretch = if has_capitals { WIDTH_OF_CAPITALS } else { 1.0 };
        let names = shortened_apart(&names, MAX_NAMES_SHARE * size.width / stretch);
        let widest = |texts: &[String]| texts.iter().map(|text| text_width(text)).fold(0.0, f64::max);
        let left = stretch * widest(&names) + TEXT_GAP;
        let room = size.width - left - widest(&labels) - TEXT_GAP;
        // An efficiency is drawn against the whole, or the worst would look like the most.
        let least_extent = if let Metric::Efficiency(_) = metric { 1.0 } else { f64::MIN_POSITIVE };
        let extent = values.iter().copied().fold(least_extent, f64::max);

        let mut scene = Scene::new(size);
        for (row, ((name, label), value)) in names.into_iter().zip(labels).zip(values).enumerate() {
            let middle = (row as f64 + 0.5) * ROW_HEIGHT;
            let across = |from: f64, to: f64, height: f64| {
                Rect::between((from, to), (middle - height / 2.0, middle + height / 2.0))
            };
            let end = left + room * value / extent;
            scene.text(name, (0.0, middle), Align::Left, Ink::Text);
            scene.fill(across(left, end, BAR_HEIGHT), ink_of_group(&self.0, &ranked[row].key));
            scene.text(label, (end + TEXT_GAP, middle), Align::Left, Ink::Muted);
            scene.mark(across(0.0, size.width, ROW_HEIGHT), row);
        }
        scene
    }

    fn tip(&self, row: usize) -> Option<Tip> {
        let Usage { metric, by, ranked, totals, .. } = &*self.0;
        let group = ranked.get(row)?;
        let value = group.figures.get(*metric)?;
        let share = totals.get(*metric).filter(|&total| metric.adds_up() && total > 0.0).map(|total| value / total);
        let measured = if let Metric::Efficiency(resource) = *metric {
            Some(group.figures.efficiency(resource).jobs)
        } else {
            None
        };
        let tip = Tip::new(words::dimension_value(by, &group.key), text!(usage_tip_filter))
            .with(&metric.title().to_string(), metric.unit().text(value))
            .with(text!(usage_tip_share), share.map(words::percent))
            .with(
                &Metric::Jobs.title().to_string(),
                (*metric != Metric::Jobs).then(|| words::count(group.figures.jobs)),
            )
            .with(text!(usage_tip_measured), measured.map(words::count));
        Some(tip)
    }
}
