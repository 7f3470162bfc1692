//! Follows a late start back along its critical path, to where most of the time was lost.

use super::starts::LateStart;
use crate::analysis::causes::{Step, Tracer};
use crate::analysis::findings::NOTABLE_LOSS;
use crate::analysis::judge::min_delay;
use crate::model::Span;

/// A task answers for its own delay once it lost this share of it itself, even if another task lost more.
const MIN_OWN_SHARE: f64 = 1.0 / 3.0;
/// An earlier task stood in the same slow queue if it lost at least this share of what the late task lost there.
const MIN_SHARED_QUEUE_SHARE: f64 = 0.5;

/// The stage of a run in which time was lost.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// It was submitted late, or it queued for longer than usual.
    Start,
    /// Its first attempts failed.
    Retries,
    /// It ran for longer than usual.
    Run,
}

/// Time that one task on a critical path lost, against the usual.
#[derive(Clone, Copy)]
pub struct Loss {
    pub task: usize,
    pub stage: Stage,
    pub span: Span,
}

/// The loss that a late start is put down to.
///
/// `is_explained` says whether a task's start on that cycle has been put down to something. The search ends there.
pub fn main_loss(tracer: &Tracer, late: LateStart, is_explained: impl Fn(usize) -> bool) -> Loss {
    let losses = losses_on_path(tracer, late, is_explained);
    let min_own_loss =
        late.delay.scaled(MIN_OWN_SHARE).min(NOTABLE_LOSS).max(min_delay(tracer.judge.rhythm(late.task)));
    let own = losses.iter().find(|loss| loss.task == late.task && loss.span >= min_own_loss);
    *own.or_else(|| losses.iter().max_by_key(|loss| loss.span)).expect("the root always has a loss")
}

/// The losses add up to the delay. They come in order from the late task back to the root.
fn losses_on_path(tracer: &Tracer, late: LateStart, is_explained: impl Fn(usize) -> bool) -> Vec<Loss> {
    let mut losses = Vec::new();
    let mut root = late.task;
    let mut path = tracer.path(late.task, late.cycle);
    if let Some(own_step) = path.next() {
        losses.push(own_queue_loss(&own_step));
        let mut later = own_step;
        for step in path {
            losses.extend([
                Loss { task: later.task, stage: Stage::Start, span: later.delay_at_submit - step.delay_at_handover },
                Loss { task: step.task, stage: Stage::Run, span: step.lost_running() },
                Loss { task: step.task, stage: Stage::Retries, span: step.lost_to_retries() },
                Loss { task: step.task, stage: Stage::Start, span: step.lost_in_queue() },
            ]);
            // A queue that is slow for both tasks is one incident, which belongs to the earlier.
            let queue_loss = &mut losses[0];
            let min_shared_loss =
                queue_loss.span.scaled(MIN_SHARED_QUEUE_SHARE).max(min_delay(tracer.judge.rhythm(late.task)));
            if queue_loss.task == late.task && step.lost_in_queue() >= min_shared_loss {
                queue_loss.task = step.task;
            }
            root = step.task;
            if root != late.task && is_explained(root) {
                break;
            }
            later = step;
        }
    }
    // A clock change can put the usual times off, but not the differences above. So the root gets what is left.
    let rest = late.delay - losses.iter().map(|loss| loss.span).sum();
    losses.push(Loss { task: root, stage: Stage::Start, span: rest });
    losses
}

/// It is the task's first start that was late, so the wait of a retry does not count.
fn own_queue_loss(step: &Step) -> Loss {
    let span = if step.lost_to_retries() == Span::ZERO { step.lost_in_queue() } else { Span::ZERO };
    Loss { task: step.task, stage: Stage::Start, span }
}
