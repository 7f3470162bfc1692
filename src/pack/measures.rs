//! One measure's values as bytes. Most are whole numbers of some step, such as mebibytes or milliseconds.

use super::SnapshotError;
use super::bytes::{push_amount, push_number, take_amount_up_to, take_number};
use super::error::ensure;
use crate::model::attribute::Measure;

// Each value begins with one of these codes.
const UNKNOWN: u64 = 0;
/// An amount follows.
const SPELLED_OUT: u64 = 1;
/// From here on, a code is a number of steps plus this.
const FIRST_SHORT: u64 = 2;
/// It stands before the first value if the step is not 1. The step's numerator and denominator follow.
const STEP: u64 = FIRST_SHORT + u32::MAX as u64 + 1;

/// The step is chosen by so many of the first values.
const SAMPLED_VALUES: usize = 2_000;

/// A fraction, since a thousandth is no exact float.
#[derive(Clone, Copy, PartialEq)]
struct Step {
    numerator: u32,
    denominator: u32,
}

impl Step {
    const ONE: Step = Step::new(1, 1);
    const TRIED: [Step; 5] =
        [Step::ONE, Step::new(60, 1), Step::new(1 << 10, 1), Step::new(1 << 20, 1), Step::new(1, 1_000)];

    const fn new(numerator: u32, denominator: u32) -> Step {
        Step { numerator, denominator }
    }

    fn times(self, count: u32) -> f64 {
        f64::from(count) * f64::from(self.numerator) / f64::from(self.denominator)
    }

    /// `None` unless a whole number of steps gives exactly this value.
    fn count_in(self, value: f64) -> Option<u32> {
        let count = (value * f64::from(self.denominator) / f64::from(self.numerator) + 0.5) as u32;
        (self.times(count) == value).then_some(count)
    }
}

/// It writes nothing if no value is known.
pub fn push_measures(bytes: &mut Vec<u8>, values: impl Iterator<Item = Option<f64>> + Clone) {
    let sample = Vec::from_iter(values.clone().flatten().take(SAMPLED_VALUES));
    let length_with = |step: &Step| {
        let mut trial = Vec::new();
        push_in_steps(&mut trial, sample.iter().copied().map(Some), *step);
        trial.len()
    };
    if let Some(step) = Step::TRIED.into_iter().min_by_key(length_with).filter(|_| !sample.is_empty()) {
        push_in_steps(bytes, values, step);
    }
}

fn push_in_steps(bytes: &mut Vec<u8>, values: impl Iterator<Item = Option<f64>>, step: Step) {
    if step != Step::ONE {
        [STEP, step.numerator.into(), step.denominator.into()]
            .into_iter()
            .for_each(|number| push_number(bytes, number));
    }
    for value in values {
        match value.map(|value| step.count_in(value).ok_or(value)) {
            None => push_number(bytes, UNKNOWN),
            Some(Ok(count)) => push_number(bytes, FIRST_SHORT + u64::from(count)),
            Some(Err(amount)) => {
                push_number(bytes, SPELLED_OUT);
                push_amount(bytes, amount);
            }
        }
    }
}

pub struct MeasureSection<'a> {
    pub measure: Measure,
    pub rest: &'a [u8],
    step: Step,
}

impl<'a> MeasureSection<'a> {
    pub fn new(measure: Measure, values: &'a [u8]) -> Result<MeasureSection<'a>, SnapshotError> {
        let mut rest = values;
        if !take_number(&mut rest).is_ok_and(|code| code == STEP) {
            return Ok(MeasureSection { measure, rest: values, step: Step::ONE });
        }
        let mut take_part = || u32::try_from(take_number(&mut rest)?).map_err(|_| SnapshotError::Content);
        let step = Step::new(take_part()?, take_part()?);
        ensure(step.numerator > 0 && step.denominator > 0)?;
        Ok(MeasureSection { measure, rest, step })
    }

    pub fn take_value(&mut self) -> Result<Option<f64>, SnapshotError> {
        match take_number(&mut self.rest)? {
            UNKNOWN => Ok(None),
            SPELLED_OUT => take_amount_up_to(&mut self.rest, self.measure.largest()).map(Some),
            code => {
                let count = u32::try_from(code - FIRST_SHORT).map_err(|_| SnapshotError::Content)?;
                let value = self.step.times(count);
                ensure(value <= self.measure.largest()).map(|()| Some(value))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed(values: &[Option<f64>]) -> Vec<u8> {
        let mut bytes = Vec::new();
        push_measures(&mut bytes, values.iter().copied());
        let mut section = MeasureSection::new(Measure::MemoryPeak, &bytes).unwrap();
        assert_eq!(Vec::from_iter(values.iter().map(|_| section.take_value().unwrap())), values);
        assert!(section.rest.is_empty());
        bytes
    }

    #[test]
    fn every_value_comes_back_exactly() {
        let mut random = fastrand::Rng::with_seed(18);
        for _ in 0..300 {
            let scales = [1.0, 60.0, 1024.0, 1_048_576.0, 0.001, 0.1234, 2e8];
            let usual = random.choice(scales).unwrap();
            let mut value = || {
                let scale = if random.u8(..9) > 0 { usual } else { random.choice(scales).unwrap() };
                (random.u8(..9) > 0).then(|| scale * f64::from(random.u32(..) >> random.u32(..32)))
            };
            packed(&Vec::from_iter((0..40).map(|_| value()).chain([Some(0.0)])));
        }
    }

    #[test]
    fn sizes_in_mebibytes_and_times_in_milliseconds_take_two_bytes_each() {
        for value in [|count: f64| count * 1_048_576.0, |count: f64| count / 1e3] {
            let values = Vec::from_iter((1_001..2_001).map(|count| Some(value(count.into()))));
            assert!(packed(&values).len() < 2 * values.len() + 10);
        }
    }
}
