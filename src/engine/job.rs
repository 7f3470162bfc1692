//! Long work. The engine gathers a [`Job`], which holds all that the work needs, so that it can be done in a worker
//! of its own, and be cancelled.

use serde::{Deserialize, Serialize};

use crate::analysis::error::QueryError;
use crate::plan::{self, Comparison, Curve, Experiment, PlanQuery, QosComparison};
use crate::present::plan::Assignment;
use crate::present::simulation::SimulatedFiles;
use crate::simulate::queue::{PoolCurve, QueueQuery, QueueReplays, Workload};
use crate::simulate::{self, Fewest, Simulated, SimulationQuery};

/// Asks the engine to gather a job.
#[derive(Debug, Serialize, Deserialize)]
pub enum JobRequest {
    Plan(Box<PlanQuery>),
    Simulation(Box<SimulationQuery>),
    Queue(Box<QueueQuery>),
}

#[derive(Serialize, Deserialize)]
pub enum Job {
    Plan(Box<plan::Job>),
    Simulation(Box<simulate::Job>),
    Queue(Box<Workload>),
}

/// One of the results that can be worked out from a job.
pub trait Product: Clone + PartialEq + Send + Sync + 'static {
    type Query: Clone + PartialEq + Send + Sync + 'static;
    const KIND: JobKind;

    fn request(query: Self::Query) -> JobRequest;
    fn from_result(result: JobResult) -> Option<Self>;
}

/// Each line names a kind of job, its query, and the products that can be worked out from it.
macro_rules! products {
    ($($job:ident($query:ty) => $($product:ident),*;)*) => {
        /// Which product to work out.
        #[derive(Clone, Copy, Debug, Serialize, Deserialize)]
        pub enum JobKind { $($($product,)*)* }

        /// Any product, on its way from the worker to the page.
        #[derive(Debug, Serialize, Deserialize)]
        pub enum JobResult { $($($product(Box<$product>),)*)* }

        impl Job {
            pub fn work_out(&self, kind: JobKind) -> Result<JobResult, QueryError> {
                match (self, kind) {
                    $($((Job::$job(job), JobKind::$product) => Ok(JobResult::$product($product::of(job)?.into())),)*)*
                    _ => unreachable!("a product requests its own kind of job"),
                }
            }
        }

        $($(impl Product for $product {
            type Query = $query;
            const KIND: JobKind = JobKind::$product;

            fn request(query: $query) -> JobRequest {
                JobRequest::$job(Box::new(query))
            }

            fn from_result(result: JobResult) -> Option<$product> {
                if let JobResult::$product(product) = result { Some(*product) } else { None }
            }
        })*)*
    };
}

products! {
    Plan(PlanQuery) => Comparison, Curve, QosComparison, Experiment, Assignment;
    Simulation(SimulationQuery) => Simulated, SimulatedFiles, Fewest;
    Queue(QueueQuery) => QueueReplays, PoolCurve;
}
