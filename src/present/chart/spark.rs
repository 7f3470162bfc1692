//! A task's latest run times, at the size of a word.

use super::scene::{Rect, Scene, Size};
use super::{Chart, Ink, Key};
use crate::analysis::tasks::Spark;

#[derive(Clone, PartialEq)]
pub struct Sparkline(pub Vec<Option<Spark>>);

impl Sparkline {
    pub const KEYS: [Key; 2] = [Key::Fill(Ink::Open, "run time"), Key::Fill(Ink::Failed, "had a failure")];
}

impl Chart for Sparkline {
    type Mark = ();

    fn scene(&self, size: Size) -> Scene<()> {
        let mut scene = Scene::new(size);
        let longest = self.0.iter().flatten().map(|spark| spark.run_time.secs_f64()).fold(1e-9, f64::max);
        let step = (size.width / self.0.len() as f64).floor().min(6.0);
        for (index, spark) in self.0.iter().enumerate() {
            let Some(spark) = spark else { continue };
            let across = (index as f64 * step, (index + 1) as f64 * step - 1.0);
            let height = 1.0 + (size.height - 6.0) * spark.run_time.secs_f64() / longest;
            scene.fill(
                Rect::between(across, (size.height - height, size.height)),
                if spark.had_failure {
                    Ink::Failed
                } else if spark.is_marked {
                    Ink::Unusual
                } else {
                    Ink::Open
                },
            );
            if spark.had_failure {
                scene.fill(Rect::between(across, (0.0, 3.0)), Ink::Failed);
            }
        }
        scene
    }
}
