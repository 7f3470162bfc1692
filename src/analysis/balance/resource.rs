//! The figures of one resource, and the order in which the resources are listed.

use serde::{Deserialize, Serialize};

use super::nodes::Resource;
use super::usage::Load;
use crate::analysis::lane::LANES;
use crate::analysis::order::Order;
use crate::model::{Span, Unit};
use crate::support::sorting::Sorting;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ResourceFigures {
    pub name: String,
    pub attempts: usize,
    pub failed: usize,
    pub busy_seconds: f64,
    /// The share of the window in which it ran at least one attempt.
    pub utilisation: f64,
    /// Set if any attempt in the window has its cores.
    pub core_seconds: Option<f64>,
    /// Set if a list of nodes gives them.
    pub cores: Option<u32>,
    /// The share of its cores' time that jobs had.
    pub core_utilisation: Option<f64>,
}

impl ResourceFigures {
    pub(super) fn of(resource: &Resource, load: &Load, period: Span, has_cores: bool) -> ResourceFigures {
        let period = period.max(Span(1));
        let core_seconds = has_cores.then_some(load.core_seconds);
        let available = resource.cores.map(|cores| f64::from(cores) * period.secs_f64());
        ResourceFigures {
            name: resource.name.clone(),
            attempts: load.attempts,
            failed: load.failed,
            busy_seconds: load.busy_seconds(),
            utilisation: load.occupied.0 as f64 / period.0 as f64,
            core_seconds,
            cores: resource.cores,
            core_utilisation: core_seconds.zip(available).map(|(used, available)| used / available),
        }
    }

    pub fn load(&self, basis: Basis) -> f64 {
        self.value(basis.field()).unwrap_or(0.0)
    }

    /// It is `None` for the name, and for what is not known.
    pub fn value(&self, field: Field) -> Option<f64> {
        match field {
            Field::Name => None,
            Field::Attempts => Some(self.attempts as f64),
            Field::Busy => Some(self.busy_seconds),
            Field::Utilisation => Some(self.utilisation),
            Field::CoreTime => self.core_seconds,
            Field::Failed => Some(self.failed as f64),
            Field::Cores => self.cores.map(f64::from),
            Field::CoreUtilisation => self.core_utilisation,
        }
    }
}

/// What counts as a resource's load.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Basis {
    /// No attempt has its cores.
    BusyTime,
    CoreTime,
    /// The nodes are known to differ in size, so each is measured against its own cores.
    ShareOfCores,
}

impl Basis {
    pub(super) fn of(each: &[ResourceFigures]) -> Basis {
        let Some(first) = each.first().filter(|first| first.core_seconds.is_some()) else { return Basis::BusyTime };
        let are_all_known = each.iter().all(|figures| figures.cores.is_some());
        let differ = each.iter().any(|figures| figures.cores != first.cores);
        if are_all_known && differ { Basis::ShareOfCores } else { Basis::CoreTime }
    }

    pub fn field(self) -> Field {
        match self {
            Basis::BusyTime => Field::Busy,
            Basis::CoreTime => Field::CoreTime,
            Basis::ShareOfCores => Field::CoreUtilisation,
        }
    }

    pub fn unit(self) -> Unit {
        self.field().unit()
    }
}

/// A column of the table of resources.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Field {
    Name,
    Attempts,
    Busy,
    Utilisation,
    CoreTime,
    Failed,
    Cores,
    CoreUtilisation,
}

impl Field {
    /// In the order of the command line's output.
    pub const ALL: [Field; 8] = [
        Field::Name,
        Field::Attempts,
        Field::Busy,
        Field::Utilisation,
        Field::CoreTime,
        Field::Failed,
        Field::Cores,
        Field::CoreUtilisation,
    ];

    /// Its name in output and addresses.
    pub fn key(self) -> &'static str {
        match self {
            Field::Name => "name",
            Field::Attempts => "attempts",
            Field::Busy => "busy_s",
            Field::Utilisation => "utilisation",
            Field::CoreTime => "core_s",
            Field::Failed => "failed",
            Field::Cores => "cores",
            Field::CoreUtilisation => "core_utilisation",
        }
    }

    pub fn unit(self) -> Unit {
        match self {
            Field::Name | Field::Attempts | Field::Failed | Field::Cores => Unit::Count,
            Field::Busy => Unit::Seconds,
            Field::CoreTime => Unit::CoreSeconds,
            Field::Utilisation | Field::CoreUtilisation => Unit::Share,
        }
    }

    /// Resources that fit on one page stand by name, and more by their load.
    pub fn default_order(resources: usize, basis: Basis) -> Field {
        if resources <= LANES { Field::Name } else { basis.field() }
    }
}

/// Which resources the lanes and the table list, and in which order. It changes no figure.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Listing {
    pub order: Option<Order>,
    /// Any part of a name, in any letter case.
    pub search: String,
}

impl Listing {
    /// The column to sort by, and whether its order is reversed.
    pub(super) fn sorting(&self, resources: usize, basis: Basis) -> (Field, bool) {
        let chosen = self.order.as_ref().and_then(|order| {
            Field::ALL.into_iter().find(|field| field.key() == order.column).map(|field| (field, order.reversed))
        });
        chosen.unwrap_or((Field::default_order(resources, basis), false))
    }

    /// The indexes of the listed resources. `each` must be in the order of the names, which ties keep.
    pub(crate) fn indexes(&self, each: &[ResourceFigures], basis: Basis) -> Vec<usize> {
        let search = self.search.trim().to_lowercase();
        let fits = |&index: &usize| search.is_empty() || each[index].name.to_lowercase().contains(&search);
        let mut listed = Vec::from_iter((0..each.len()).filter(fits));
        let (field, reversed) = self.sorting(each.len(), basis);
        let value = |index: usize| each[index].value(field).unwrap_or(-1.0);
        listed.order_by(|&a, &b| {
            let order = if field == Field::Name { a.cmp(&b) } else { value(b).total_cmp(&value(a)) };
            if reversed { order.reverse() } else { order }
        });
        listed
    }
}
