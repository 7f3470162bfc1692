//! A pilot job: one long allocation that runs scripts as they come.

use serde::{Deserialize, Serialize};

use super::{Span, Time, Window};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pilot {
    pub started: Time,
    /// `None` if it still runs, or was killed.
    pub ended: Option<Time>,
    /// The scripts that it ran, in order of start.
    pub scripts: Vec<Script>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Script {
    pub number: u32,
    pub started: Time,
    pub ended: Option<Time>,
}

impl Pilot {
    /// From its start to its end or, if it has none, to the last time in its log.
    pub fn life(&self) -> Window {
        let times = self.scripts.iter().map(|script| script.ended.unwrap_or(script.started));
        Window::new(self.started, times.chain(self.ended).max().unwrap_or(self.started))
    }

    /// When each script ran. One that never ended holds the pilot for as long as that lives.
    pub fn runs(&self) -> impl Iterator<Item = (&Script, Window)> + Clone {
        let end = self.life().to;
        self.scripts.iter().map(move |script| (script, Window::new(script.started, script.ended.unwrap_or(end))))
    }

    /// How long at least one script ran.
    pub fn busy(&self) -> Span {
        let mut busy = Span::ZERO;
        let mut counted_until = self.started;
        for (_, ran) in self.runs() {
            busy = busy + Window::new(ran.from.max(counted_until), ran.to).length();
            counted_until = counted_until.max(ran.to);
        }
        busy
    }

    pub fn idle(&self) -> Span {
        self.life().length() - self.busy()
    }

    /// How long it had been idle when it ended. It is `None` if it has no end, or a script has none.
    pub fn last_idle(&self) -> Option<Span> {
        let idle_from = self.scripts.iter().try_fold(self.started, |last, script| Some(last.max(script.ended?)))?;
        Some(self.ended? - idle_from)
    }

    pub fn unfinished(&self) -> impl Iterator<Item = &Script> {
        self.scripts.iter().filter(|script| script.ended.is_none())
    }
}
