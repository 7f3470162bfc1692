//! Whether each of the standard's principles was kept, and the tasks that say otherwise.

use serde::{Deserialize, Serialize};

use super::Selection;
use super::loads::TypeLoad;
use crate::model::standard::DispatchStatus;
use crate::model::{DispatchedTask, Span, Time};
use crate::support::sorting::Sorting;
use crate::words;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Principle {
    Response,
    Order,
    ServerType,
    EvenLoad,
}

impl Principle {
    /// Its name in output, and its title.
    pub fn wording(self) -> (&'static str, &'static str) {
        match self {
            Principle::Response => ("response", "Response within the class’s limit"),
            Principle::Order => ("order", "Priority order kept"),
            Principle::ServerType => ("server-type", "Preferred type of server used"),
            Principle::EvenLoad => ("even-load", "Load even among servers of a type"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    pub principle: Principle,
    /// `None` if the data cannot tell.
    pub kept: Option<bool>,
    pub sentence: String,
    pub count: usize,
    /// The worst of them.
    pub breaches: Vec<Breach>,
}

impl Verdict {
    pub fn word(&self) -> &'static str {
        self.kept.map_or("cannot be judged", |kept| if kept { "yes" } else { "no" })
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Breach {
    pub id: String,
    pub content: String,
    pub server: String,
    pub received: Time,
    pub text: String,
}

impl Selection<'_> {
    pub(super) fn verdicts(&self, loads: &[TypeLoad]) -> [Verdict; 4] {
        [self.response(), self.order(), self.server_type(), self.even_load(loads)]
    }

    /// `found` has each breach with how bad it is. `sentence` gets "3 of 40 tasks", if there are any.
    pub(super) fn verdict<More>(
        &self,
        principle: Principle,
        judged: usize,
        mut found: Vec<(Span, &DispatchedTask, More)>,
        text: impl Fn(&DispatchedTask, &More) -> String,
        sentence: impl FnOnce(Option<String>) -> String,
    ) -> Verdict {
        found.order_by_key(|(how_bad, ..)| std::cmp::Reverse(*how_bad));
        let breach = |(_, task, more): &(Span, &DispatchedTask, More)| Breach {
            id: task.id.text(self.names).into_owned(),
            content: self.content(task).to_owned(),
            server: self.names.get(task.server).to_owned(),
            received: task.received,
            text: text(task, more),
        };
        let share =
            (!found.is_empty()).then(|| format!("{} of {}", words::count(found.len()), words::counted(judged, "task")));
        Verdict {
            principle,
            kept: (judged > 0).then_some(found.is_empty()),
            sentence: sentence(share),
            count: found.len(),
            breaches: found.iter().take(self.most_listed).map(breach).collect(),
        }
    }

    fn response(&self) -> Verdict {
        // One that still waits for its response is a breach once the log has gone on past its limit.
        let waited = |task: &DispatchedTask| {
            Some(self.window.to - task.assigned?)
                .filter(|&waited| task.status == DispatchStatus::Assigned && waited > task.class.response_limit())
        };
        let timed = || {
            self.tasks.iter().filter_map(|&task| {
                task.response().or_else(|| waited(task)).map(|took| (took - task.class.response_limit(), task, took))
            })
        };
        let (judged, found) = (timed().count(), timed().filter(|(excess, ..)| *excess > Span::ZERO).collect());
        let text = |task: &DispatchedTask, took: &Span| {
            let [took, limit] = [*took, task.class.response_limit()].map(words::millis);
            let how = if task.responded.is_some() { "Its response took" } else { "It had no response after" };
            format!("{how} {took}, against a limit of {limit}.")
        };
        let unanswered = match self.tasks.len() - judged {
            0 => String::new(),
            count => format!(" Left out: {} with no response.", words::counted(count, "task")),
        };
        self.verdict(Principle::Response, judged, found, text, |share| match share {
            _ if judged == 0 => "No task has both an assignment and a response.".to_owned(),
            Some(share) => format!("{share} got their response too late.{unanswered}"),
            None => format!("Every response came in time, for {}.{unanswered}", words::counted(judged, "task")),
        })
    }

    fn server_type(&self) -> Verdict {
        let judged =
            self.tasks.iter().filter(|task| task.status.was_assigned() && task.class.preferred_server().is_some());
        let all = judged.clone().count();
        let judged = judged.filter_map(|&task| {
            Some((Span::ZERO, task, (task.class.preferred_server()?, self.servers.get(&task.server)?.kind)))
        });
        let found = judged.clone().filter(|(.., (preferred, used))| preferred != used).collect();
        let judged = judged.count();
        let unlisted = if all > judged {
            format!(" Left out: {} on servers that the table of servers lacks.", words::counted(all - judged, "task"))
        } else {
            String::new()
        };
        let verdict = self.verdict(
            Principle::ServerType,
            judged,
            found,
            |_, (preferred, used)| {
                format!(
                    "It prefers a server of the type {}, and got one of the type {}.",
                    preferred.name(),
                    used.name()
                )
            },
            |share| match share {
                _ if self.servers.is_empty() => {
                    "This needs a table of servers, with the columns server and type.".to_owned()
                }
                _ if judged == 0 => {
                    "No task with a preferred type went to a server in the table of servers.".to_owned()
                }
                Some(share) => format!("{share} with a preferred type went to another.{unlisted}"),
                None => format!("Every task with a preferred type got it: {} in all.{unlisted}", words::count(judged)),
            },
        );
        Verdict { kept: verdict.kept.filter(|&kept| !kept || all == judged), ..verdict }
    }

    fn even_load(&self, loads: &[TypeLoad]) -> Verdict {
        let compared = || loads.iter().filter(|load| load.servers > 1 && load.spread.mean > 0.0);
        let uneven: Vec<&TypeLoad> = compared().filter(|load| !load.is_even()).collect();
        let on_busiest = self.tasks.iter().filter(|task| uneven.iter().any(|load| load.busiest == task.server));
        let found = on_busiest.filter_map(|&task| Some((task.run_time()?, task, ()))).collect();
        let text = |task: &DispatchedTask, _: &()| {
            format!("It ran for {} on the busiest server of its type.", words::span_or_dash(task.run_time()))
        };
        self.verdict(Principle::EvenLoad, compared().count(), found, text, |_| {
            let sentences: Vec<String> = compared().map(|load| load.sentence(self.names)).collect();
            if sentences.is_empty() {
                "No type has two servers that ran anything.".to_owned()
            } else {
                sentences.join(" ")
            }
        })
    }
}
