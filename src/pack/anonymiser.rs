//! Replaces names with neutral ones, and drops secrets, as data goes into a snapshot or a link.

use std::borrow::Cow;
use std::cell::RefCell;
use std::collections::BTreeSet;

use foldhash::HashMap;

use super::PackOptions;
use super::selection::Selection;
use crate::analysis::condition::Condition;
use crate::analysis::deadlines::{ALTERNATIVE, target_nodes};
use crate::analysis::family::Family;
use crate::analysis::keys::TaskKey;
use crate::analysis::task_pattern::TaskPattern;
use crate::analysis::usage::Metric;
use crate::model::attribute::{Label, Privacy};
use crate::model::scenario::Scenario;
use crate::model::standard::{Class, Content};
use crate::model::{Deadline, Dimension, EventKind, Runs, hostlist, tags};
use crate::read::slurm_state;
use crate::support::sorting::{Sorting, set_of};
use crate::support::text::in_counting_order;
use crate::view::{Page, View};

/// A neutral name is a stem and a number. Only the tasks that pass the filter get this stem, so that it can stand in
/// for the filter.
const PASSING_STEM: &str = "task";
/// A filter on a user picks only that user's runs of a name that others have too. This stem contains [`PASSING_STEM`],
/// so that the filter's stand-in picks the same runs.
const PASSING_GROUP_STEM: &str = "task-group";
/// Only the servers that pass the filter are on this host, so that it can stand in for the filter.
const PASSING_HOST: &str = "server";
const MIN_DIGITS: usize = 3;

/// The number that each name has been given, for each stem.
type Numbers = HashMap<&'static str, HashMap<String, usize>>;

#[derive(Default)]
pub struct Anonymiser {
    keeps_secrets: bool,
    /// `None` keeps the names.
    numbers: Option<RefCell<Numbers>>,
    /// The tasks that are packed although they do not pass the filter.
    filtered_out: BTreeSet<String>,
    /// The groups whose runs pass the filter, of tasks that do not pass as a whole.
    passing_groups: BTreeSet<String>,
    /// The servers that a filter on the server picks. A host can have several.
    passing_servers: Vec<String>,
    is_terminal: bool,
    /// True if the view's task is a family or a group.
    selects_family: bool,
    /// True if only names that stay as they are pass the filter, so that it can stay too.
    keeps_filter: bool,
    digits: usize,
    renamed_host_lists: RefCell<HashMap<String, String>>,
}

/// The name and the group of every task in the selection, be it logged, listed or dispatched.
fn task_names<'a>(runs: &'a Runs, selection: &'a Selection) -> BTreeSet<(&'a str, &'a str)> {
    let Selection { lists, terminal, .. } = selection;
    let logged = selection.kept_tasks(runs).map(|task| (runs.path(task), runs.names.get(task.group)));
    let listed = lists.work.iter().map(|work| &work.task).chain(lists.qos_tasks.iter().map(|task| &task.task));
    let dispatched = terminal.tasks.iter().map(|task| (runs.names.get(task.content), task.class.name()));
    set_of(logged.chain(listed.map(|task| (&**task, ""))).chain(dispatched))
}

/// Every node in the selection, be it listed or one that ran something, in counting order.
fn host_names(runs: &Runs, selection: &Selection) -> Vec<String> {
    let of_attempts = selection.runs().flat_map(|run| runs.attempts(run)).map(|attempt| attempt.resources);
    let listed = selection.inventory.nodes.iter().map(|node| node.name);
    let lists = set_of(of_attempts.chain(listed).chain(selection.terminal.tasks.iter().map(|task| task.server)));
    let mut hosts = Vec::from_iter(set_of(lists.into_iter().flat_map(|list| hostlist::names(runs.names.get(list)))));
    hosts.order_by(|a, b| in_counting_order(a, b));
    hosts
}

impl Anonymiser {
    pub fn new(runs: &Runs, selection: &Selection, options: &PackOptions) -> Anonymiser {
        if !options.neutral_names {
            return Anonymiser { keeps_secrets: options.reasons, ..Anonymiser::default() };
        }
        let Selection { lists, terminal, view, .. } = selection;
        let tasks = task_names(runs, selection);
        let pattern = TaskPattern::new(
            &view.filter.task,
            tasks.iter().map(|&(name, _)| name),
            tasks.iter().map(|&(_, group)| group),
        );
        let mut named = BTreeSet::new();
        let mut passing_groups = BTreeSet::new();
        for task in view.filter.named_tasks(runs).into_iter().map(|task| &runs.tasks()[task]) {
            match view.filter.wanted_groups(runs, task) {
                Some(groups) => passing_groups.extend(groups.iter().map(|&group| runs.names.get(group).to_owned())),
                None => _ = named.insert(runs.path(task)),
            }
        }
        let passes = |name, group| named.contains(name) || pattern.matches_path(name) || pattern.matches_group(group);
        let (passing, others): (Vec<(&str, &str)>, Vec<_>) =
            tasks.iter().partition(|&&(name, group)| passes(name, group));
        let mut servers = set_of(selection.kept_tasks(runs).map(|task| runs.server(task)));
        servers.retain(|server| !view.filter.server.is_empty() && view.filter.admits_server(server));
        let is_family = |key: &TaskKey| key.find(runs).is_none() && Family::find(runs, key).is_some();
        let mut anonymiser = Anonymiser {
            keeps_secrets: options.reasons,
            numbers: Some(RefCell::default()),
            filtered_out: set_of(others.into_iter().map(|(name, _)| name.to_owned())),
            passing_groups,
            passing_servers: servers.into_iter().map(str::to_owned).collect(),
            is_terminal: !terminal.is_empty() || lists.scenario.is_some() || view.page == Page::Dispatch,
            selects_family: view.task.as_ref().is_some_and(is_family),
            digits: tasks.len().to_string().len().max(MIN_DIGITS),
            ..Anonymiser::default()
        };
        anonymiser.keeps_filter = !passing.is_empty() && passing.iter().all(|(name, _)| anonymiser.is_standard(name));

        // Numbers are given out in the names' own order, so that rows and lanes keep theirs.
        tasks.iter().for_each(|(name, _)| drop(anonymiser.task(name)));
        host_names(runs, selection).iter().for_each(|host| drop(anonymiser.host(host)));
        anonymiser
    }

    fn renamed<'t>(&self, stem: &'static str, name: &'t str) -> Cow<'t, str> {
        let Some(numbers) = self.numbers.as_ref().filter(|_| !name.is_empty()) else { return name.into() };
        let mut numbers = numbers.borrow_mut();
        let numbers = numbers.entry(stem).or_default();
        let next = numbers.len() + 1;
        let number = numbers.entry(name.to_owned()).or_insert(next);
        format!("{stem}{number:0digits$}", digits = self.digits).into()
    }

    /// The standard's own names for a terminal's work give nothing away.
    fn is_standard(&self, name: &str) -> bool {
        self.is_terminal && (Content::named(name).is_some() || Class::named(name).is_some())
    }

    /// Renames each part of a path that has no first slash and no task.
    fn families(&self, path: &str) -> String {
        let rename = |(depth, part)| self.renamed(if depth == 0 { "suite" } else { "family" }, part);
        Vec::from_iter(path.split('/').enumerate().map(rename)).join("/")
    }

    pub fn label<'t>(&self, label: Label, text: &'t str) -> Cow<'t, str> {
        match label.declaration().privacy {
            // A table's status can be any text, such as "lost on host7".
            Privacy::Public if label == Label::State => slurm_state(text).map_or_else(
                || self.renamed("state", text),
                |word| if self.numbers.is_some() { word } else { text }.into(),
            ),
            Privacy::Public => text.into(),
            Privacy::Renamed(stem) => self.renamed(stem, text),
            Privacy::RenamedTags => {
                tags::join(tags::split(text).map(|(key, value)| (self.tag_key(key), self.renamed("value", value))))
                    .into()
            }
        }
    }

    fn tag_key<'t>(&self, key: &'t str) -> Cow<'t, str> {
        self.renamed("column", key)
    }

    fn dimension(&self, dimension: &Dimension) -> Dimension {
        match dimension {
            Dimension::Tag(key) => Dimension::Tag(self.tag_key(key).into()),
            built_in => built_in.clone(),
        }
    }

    fn rename_condition(&self, condition: &mut Condition) {
        let value = &condition.value;
        let renamed = match &condition.dimension {
            Dimension::Label(label) => self.label(*label, value),
            Dimension::Tag(_) => self.renamed("value", value),
            Dimension::Node => self.host(value),
            Dimension::Task => self.task(value),
            Dimension::Suite => self.families(value.trim_start_matches('/')).into(),
            Dimension::Measure(_) | Dimension::Outcome | Dimension::Size | Dimension::Length | Dimension::Period(_) => {
                return;
            }
        };
        condition.value = renamed.into_owned();
        condition.dimension = self.dimension(&condition.dimension);
    }

    pub fn task<'t>(&self, name: &'t str) -> Cow<'t, str> {
        if self.numbers.is_none() || self.is_standard(name) {
            return name.into();
        }
        let stem = if self.filtered_out.contains(name) { "other" } else { PASSING_STEM };
        match name.strip_prefix('/').map(|path| path.rsplit_once('/').unwrap_or(("", path))) {
            Some(("", own)) => format!("/{}", self.renamed(stem, own)).into(),
            Some((families, own)) => format!("/{}/{}", self.families(families), self.renamed(stem, own)).into(),
            None => self.renamed(stem, name),
        }
    }

    pub fn task_or_family<'t>(&self, runs: &Runs, path: &'t str) -> Cow<'t, str> {
        let is_task = runs.tasks()[runs.at_or_below(path)].first().is_some_and(|task| runs.path(task) == path);
        match path.strip_prefix('/').filter(|_| !is_task) {
            Some(families) => format!("/{}", self.families(families)).into(),
            None => self.task(path),
        }
    }

    /// A glob has no neutral form, so a target becomes the list of the paths that it fits. `None` if it fits none.
    fn target<'r>(&self, runs: &'r Runs, text: &str) -> Option<String> {
        if self.numbers.is_none() {
            return Some(text.to_owned());
        }
        // A name with no first slash is renamed as a whole, and then has no families.
        let whole =
            |(task, path): (usize, &'r str)| if path.starts_with('/') { path } else { runs.path(&runs.tasks()[task]) };
        let paths = set_of(target_nodes(runs, text).into_iter().map(whole));
        let target = Vec::from_iter(paths.into_iter().map(|path| self.task_or_family(runs, path))).join(ALTERNATIVE);
        (!target.is_empty()).then_some(target)
    }

    pub fn deadline(&self, runs: &Runs, deadline: &Deadline) -> Option<Deadline> {
        Some(Deadline { target: self.target(runs, &deadline.target)?, due: deadline.due })
    }

    pub fn group<'t>(&self, name: &'t str) -> Cow<'t, str> {
        let stem = if self.passing_groups.contains(name) { PASSING_GROUP_STEM } else { "group" };
        if self.is_standard(name) { name.into() } else { self.renamed(stem, name) }
    }

    pub fn host<'t>(&self, name: &'t str) -> Cow<'t, str> {
        self.renamed("node", name)
    }

    /// An ecFlow server's `host:port`.
    pub fn server<'t>(&self, name: &'t str) -> Cow<'t, str> {
        match self.passing_servers.iter().position(|passing| passing == name) {
            Some(index) => format!("{PASSING_HOST}:{}", index + 1).into(),
            None => self.host(name),
        }
    }

    pub fn hosts<'t>(&self, list: &'t str) -> Cow<'t, str> {
        match self.numbers {
            Some(_) => {
                let renamed = || Vec::from_iter(hostlist::names(list).iter().map(|host| self.host(host))).join(",");
                self.renamed_host_lists.borrow_mut().entry(list.to_owned()).or_insert_with(renamed).clone().into()
            }
            None => list.into(),
        }
    }

    /// An id that is no plain number can hold a name.
    pub fn job<'t>(&self, id: Cow<'t, str>) -> Cow<'t, str> {
        if self.numbers.is_some() { self.renamed("job", &id).into_owned().into() } else { id }
    }

    /// Free text can hold a password, so it is dropped unless the user asked for it.
    pub fn secret<'t>(&self, text: &'t str) -> &'t str {
        if self.keeps_secrets { text } else { "" }
    }

    /// A mark is a name and a value. The value of an ecFlow label is free text, like a reason.
    pub fn mark<'t>(&self, kind: EventKind, text: &'t str) -> Cow<'t, str> {
        let (name, value) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let value = if kind == EventKind::Label { self.secret(value) } else { value };
        if self.numbers.is_some() {
            format!("{}{value}", self.renamed("mark", name)).into()
        } else {
            text[..name.len() + value.len()].into()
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

    pub fn view(&self, runs: &Runs, view: &View) -> View {
        let mut view = view.clone();
        if self.numbers.is_none() {
            return view;
        }
        if !(view.filter.task.is_empty() || self.keeps_filter) {
            view.filter.task = PASSING_STEM.to_owned();
        }
        if !view.filter.server.is_empty() {
            view.filter.server = PASSING_HOST.to_owned();
        }
        // A part of a name has no neutral form.
        view.node_search.clear();
        view.filter.conditions.iter_mut().for_each(|condition| self.rename_condition(condition));
        // Usage can be sorted by a table's own column, which is then the key that it shows.
        if let Some(order) = view.order.as_mut().filter(|_| view.page == Page::Usage)
            && order.column.parse::<Metric>().is_err()
        {
            let Ok(dimension) = order.column.parse();
            order.column = self.dimension(&dimension).to_string();
        }
        for dimension in [&mut view.usage.by, &mut view.usage.requests_by].into_iter().flatten() {
            *dimension = self.dimension(dimension);
        }
        if let Some(task) = &mut view.task {
            task.path = match task.path.strip_prefix('/') {
                _ if !self.selects_family => self.task(&task.path).into(),
                Some(families) => format!("/{}", self.families(families)),
                None => self.group(&task.path).into(),
            };
            task.server = self.server(&task.server).into();
        }
        for families in [&mut view.folds.open, &mut view.folds.shut] {
            *families = families.iter().flat_map(|path| [self.families(path), self.group(path).into()]).collect();
        }
        view.target = self.target(runs, &view.target).unwrap_or_default();
        view.changes.retain_mut(|change| self.target(runs, &change.tasks).map(|tasks| change.tasks = tasks).is_some());
        view.scenario = view.scenario.map(|scenario| Box::new(self.scenario(&scenario)));
        view
    }
}
