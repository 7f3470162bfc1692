//! A filter's condition on a label or a measure.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::error::QueryError;
use crate::model::attribute::{Attribute, Privacy};
use crate::model::{Attempt, Runs};

/// A value that one of an attempt's labels or measures must have, written `user=ada` or `cores=128`.
///
/// An empty value asks for the attempts that have none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Condition {
    #[doc(hidden)]
    pub attribute: Attribute,
    #[doc(hidden)]
    pub value: String,
}

impl Condition {
    pub(crate) fn holds(&self, runs: &Runs, attempt: &Attempt) -> bool {
        match self.attribute {
            Attribute::Measure(measure) => runs.measure(attempt, measure) == self.value.parse().ok(),
            Attribute::Label(label) => match label.declaration().privacy {
                // A scheduler's fixed words may be typed in any case, while two names can differ in just that.
                Privacy::Public => runs.label(attempt, label).eq_ignore_ascii_case(&self.value),
                Privacy::Renamed(_) => runs.label(attempt, label) == self.value,
            },
        }
    }
}

impl FromStr for Condition {
    type Err = String;

    fn from_str(text: &str) -> Result<Condition, String> {
        let unknown = || QueryError::bad_condition().to_string();
        let (key, value) = text.split_once('=').ok_or_else(unknown)?;
        let attribute = Attribute::with_key(&key.trim().to_lowercase()).ok_or_else(unknown)?;
        let value = value.trim();
        if matches!(attribute, Attribute::Measure(_)) && !value.is_empty() && value.parse::<f64>().is_err() {
            return Err(QueryError::condition_needs_number(attribute).to_string());
        }
        Ok(Condition { attribute, value: value.to_owned() })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}={}", self.attribute.key(), self.value)
    }
}
