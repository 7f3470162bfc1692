//! What leaves with a snapshot or a link in place of names and secrets.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::PackOptions;
use super::selection::Selection;
use crate::model::standard::{Class, Content};
use crate::model::{EventKind, Runs, hostlist};
use crate::simulate::Scenario;
use crate::sorting::{Sorting, set_of};
use crate::view::{Page, View};
use crate::words;

/// A neutral name is a stem and a number. Only the tasks that pass the filter get this stem, so it can stand in for the filter.
const PASSING: &str = "task";

#[derive(Default)]
pub struct Disguise {
    keeps_secrets: bool,
    /// `None` keeps the names.
    numbers: Option<RefCell<HashMap<&'static str, HashMap<String, usize>>>>,
    filtered_out: BTreeSet<String>,
    /// The whole name of the server that the filter asks for.
    server: Option<String>,
    is_terminal: bool,
    /// Whether only names that stay pass the filter.
    keeps_filter: bool,
    digits: usize,
    lists_of_hosts: RefCell<HashMap<String, String>>,
}

impl Disguise {
    pub fn new(runs: &Runs, selection: &Selection, options: &PackOptions) -> Disguise {
        let numbers = options.neutral_names.then(RefCell::default);
        let mut disguise = Disguise { keeps_secrets: options.reasons, numbers, ..Disguise::default() };
        if !options.neutral_names {
            return disguise;
        }
        let (Selection { lists, terminal, view, .. }, text) = (selection, |name| runs.names.get(name));
        let tasks = || selection.tasks.iter().map(|&(task, _)| &runs.tasks()[task]);
        let listed = lists.work.iter().map(|work| &work.task).chain(lists.requests.iter().map(|request| &request.task));
        let dispatched = terminal.tasks.iter().map(|task| (text(task.content), task.class.name()));
        let named = set_of(
            tasks()
                .map(|task| (runs.path(task), text(task.group)))
                .chain(listed.map(|task| (&**task, "")))
                .chain(dispatched),
        );
        let passes = view.filter.on_names(named.iter().map(|(name, _)| *name));
        disguise.filtered_out =
            named.iter().filter(|(name, group)| !passes(name, group)).map(|(name, _)| (*name).to_owned()).collect();
        disguise.server =
            tasks().map(|task| runs.server(task)).find(|server| view.filter.admits_server(server)).map(str::to_owned);

        disguise.is_terminal = !terminal.is_empty() || lists.scenario.is_some() || view.page == Page::Dispatch;
        disguise.keeps_filter = named.iter().any(|(name, group)| passes(name, group))
            && named.iter().all(|(name, group)| !passes(name, group) || disguise.is_standard(name));
        disguise.digits = named.len().to_string().len().max(3);

        // Numbers are given out in the names' own order, so that rows and lanes keep theirs.
        named.iter().for_each(|(name, _)| drop(disguise.task(name)));
        let attempts = selection.tasks.iter().flat_map(|(_, kept)| kept).flat_map(|run| runs.attempts(run));
        let lists =
            set_of(attempts.map(|attempt| attempt.resources).chain(terminal.tasks.iter().map(|task| task.server)));
        let mut hosts = Vec::from_iter(set_of(lists.into_iter().flat_map(|list| hostlist::names(text(list)))));
        hosts.order_by(|a, b| words::in_counting_order(a, b));
        hosts.iter().for_each(|host| drop(disguise.host(host)));
        disguise
    }

    fn renamed<'t>(&self, stem: &'static str, name: &'t str) -> Cow<'t, str> {
        let Some(numbers) = self.numbers.as_ref().filter(|_| !name.is_empty()) else { return name.into() };
        let mut numbers = numbers.borrow_mut();
        let numbers = numbers.entry(stem).or_default();
        let next = numbers.len() + 1;
        format!("{stem}{:01$}", numbers.entry(name.to_owned()).or_insert(next), self.digits).into()
    }

    /// The standard's own names for a terminal's work give nothing away.
    fn is_standard(&self, name: &str) -> bool {
        self.is_terminal && (Content::named(name).is_some() || Class::named(name).is_some())
    }

    fn families(&self, path: &str) -> String {
        let parts = path
            .split('/')
            .enumerate()
            .map(|(depth, part)| self.renamed(if depth == 0 { "suite" } else { "family" }, part));
        Vec::from_iter(parts).join("/")
    }

    pub fn task<'t>(&self, name: &'t str) -> Cow<'t, str> {
        if self.numbers.is_none() || self.is_standard(name) {
            return name.into();
        }
        let stem = if self.filtered_out.contains(name) { "other" } else { PASSING };
        match name.strip_prefix('/').map(|path| path.rsplit_once('/').unwrap_or(("", path))) {
            Some(("", own)) => format!("/{}", self.renamed(stem, own)).into(),
            Some((families, own)) => format!("/{}/{}", self.families(families), self.renamed(stem, own)).into(),
            None => self.renamed(stem, name),
        }
    }

    /// A task or a family.
    pub fn node<'t>(&self, runs: &Runs, path: &'t str) -> Cow<'t, str> {
        let is_task = runs.tasks()[runs.at_or_below(path)].first().is_some_and(|task| runs.path(task) == path);
        match path.strip_prefix('/').filter(|_| !is_task) {
            Some(families) => format!("/{}", self.families(families)).into(),
            None => self.task(path),
        }
    }

    pub fn group<'t>(&self, name: &'t str) -> Cow<'t, str> {
        if self.is_standard(name) { name.into() } else { self.renamed("group", name) }
    }

    pub fn host<'t>(&self, name: &'t str) -> Cow<'t, str> {
        self.renamed("node", name)
    }

    pub fn hosts<'t>(&self, list: &'t str) -> Cow<'t, str> {
        match self.numbers {
            Some(_) => {
                let renamed = || Vec::from_iter(hostlist::names(list).iter().map(|host| self.host(host))).join(",");
                self.lists_of_hosts.borrow_mut().entry(list.to_owned()).or_insert_with(renamed).clone().into()
            }
            None => list.into(),
        }
    }

    /// An id that is no plain number can hold a name.
    pub fn job<'t>(&self, id: Cow<'t, str>) -> Cow<'t, str> {
        if self.numbers.is_some() { self.renamed("job", &id).into_owned().into() } else { id }
    }

    pub fn secret<'t>(&self, text: &'t str) -> &'t str {
        if self.keeps_secrets { text } else { "" }
    }

    /// A label's value is free text, like a reason.
    pub fn mark<'t>(&self, kind: EventKind, text: &'t str) -> Cow<'t, str> {
        let (name, value) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let value = if kind == EventKind::Label { self.secret(value) } else { value };
        if self.numbers.is_some() {
            format!("{}{value}", self.renamed("mark", name)).into()
        } else {
            text[..name.len() + value.len()].into()
        }
    }

    /// One that may quote a name or a cell.
    pub fn sentence<'t>(&self, text: &'t str) -> &'t str {
        if self.numbers.is_some() || !self.keeps_secrets {
            "The list of work has a fault. The sender has the details."
        } else {
            text
        }
    }

    pub fn scenario(&self, scenario: &Scenario) -> Scenario {
        let mut scenario = scenario.clone();
        if self.numbers.is_some() {
            scenario.rename([&|name| self.host(name).into(), &|name| self.task(name).into(), &|name| {
                self.group(name).into()
            }]);
        }
        scenario
    }

    pub fn view(&self, view: &View) -> View {
        let mut view = view.clone();
        if self.numbers.is_none() {
            return view;
        }
        if !(view.filter.task.is_empty() || self.keeps_filter) {
            view.filter.task = PASSING.to_owned();
        }
        if !view.filter.server.is_empty() {
            view.filter.server = self.host(self.server.as_ref().unwrap_or(&view.filter.server)).into();
        }
        if let Some(task) = &mut view.task {
            (task.path, task.server) = (self.task(&task.path).into(), self.host(&task.server).into());
        }
        for families in [&mut view.folds.open, &mut view.folds.shut] {
            *families = families.iter().flat_map(|path| [self.families(path), self.group(path).into()]).collect();
        }
        view.scenario = view.scenario.map(|scenario| Box::new(self.scenario(&scenario)));
        view
    }
}
