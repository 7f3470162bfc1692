//! A view as the fragment of an address.

use runlens::analysis::frame::Cycles;
use runlens::analysis::keys::{RunKey, TaskKey};
use runlens::analysis::tasks::{Sort, SortBy};
use runlens::model::Window;
use runlens::view::{LinkError, Page, View};
use runlens::{Outcome, Strategy};

use crate::support::time;

/// Users keep links, so this one must open in every later release.
const VERSION_1: &str = "v=1&view=task&filter=post/*&from=2026-10-12&to=2026-11-01&outcome=failed\
    &server=ecf01:3141&zone=Asia/Shanghai&task=/fc/00/a+b&on=ecf01:3141&run=2026-10-17&cycle=all\
    &zoom=2026-10-17T05:00:00Z/2026-10-17T06:00:00.500Z&families=shut&sort=-median&page=3&open=fc&shut=fc/12";

#[test]
fn a_link_of_version_1_opens_whole() {
    let mut view = View {
        page: Page::Task,
        zone: "Asia/Shanghai".parse().unwrap(),
        task: Some(TaskKey { path: "/fc/00/a b".into(), server: "ecf01:3141".into() }),
        run: Some(RunKey::on("2026-10-17".parse().unwrap())),
        cycles: Cycles::All,
        zoom: Some(Window::new(time("2026-10-17T05:00:00Z"), time("2026-10-17T06:00:00.5Z"))),
        sort: Sort { by: SortBy::Median, reversed: true },
        table_page: 2,
        ..View::default()
    };
    view.filter.task = "post/*".into();
    view.filter.server = "ecf01:3141".into();
    view.filter.outcome = Some(Outcome::Failed);
    view.filter.from = "2026-10-12".parse().ok();
    view.filter.to = "2026-11-01".parse().ok();
    view.folds.all_open = Some(false);
    view.folds.set("fc", true);
    view.folds.set("fc/12", false);
    assert_eq!(View::from_fragment(VERSION_1).as_ref(), Ok(&view));
    assert_eq!(view.to_fragment(), VERSION_1);
}

#[test]
fn defaults_stay_out_of_a_link() {
    assert_eq!(View::default().to_fragment(), "v=1&view=overview");
    assert_eq!(View::from_fragment(""), Ok(View::default()));
}

#[test]
fn any_name_survives_a_link() {
    let mut random = fastrand::Rng::with_seed(3);
    let pieces = ["&", "=", "#", "%2F", "%", "+", " ", "/", ":", "岸", "\n", "<b>", "a"];
    for _ in 0..500 {
        let mut name = || (0..random.usize(1..8)).map(|_| random.choice(pieces).unwrap()).collect::<String>();
        let mut view = View { task: Some(TaskKey { path: name(), server: name() }), ..View::default() };
        view.filter.task = name();
        view.folds.set(&name(), true);
        assert_eq!(View::from_fragment(&view.to_fragment()), Ok(view));
    }
}

#[test]
fn conditions_survive_a_link_in_their_order() {
    let link = "v=1&view=overview&where=user%3Da%26b%3Dc&where=cores%3D128&where=state%3D";
    let mut view = View::default();
    view.filter.conditions = ["user=a&b=c", "cores=128", "state="].map(|text| text.parse().unwrap()).into();
    assert_eq!(view.to_fragment(), link);
    assert_eq!(View::from_fragment(link), Ok(view));
    assert_eq!(View::from_fragment("where=cores%3Dmany"), Err(LinkError::Damaged("where=cores=many".into())));
}

#[test]
fn a_newer_or_damaged_link_says_so() {
    assert_eq!(View::from_fragment("#view=unheard-of&v=2"), Err(LinkError::TooNew(2)));
    assert_eq!(View::from_fragment("#v=1&cycle=2026-1"), Err(LinkError::Damaged("cycle=2026-1".into())));
    assert_eq!(View::from_fragment("families=ajar"), Err(LinkError::Damaged("families=ajar".into())));
    assert!(LinkError::TooNew(2).to_string().contains("a newer Runlens (link version 2)."));
    assert_eq!(LinkError::Damaged("page=0".into()).to_string(), "This link is damaged: “page=0” cannot be read.");
}

#[test]
fn a_plans_link_of_version_1_opens_whole() {
    let link = "v=1&view=plan&lanes=2&strategy=longest-first&workers=7&serial=yes&from-log=yes\
        &weights=1,2,3,4,0.5&fit=yes&utility-weights=1,0,0,0&seed=3&of-plan=yes";
    let view = View::from_fragment(link).unwrap();
    assert_eq!(view.plan.strategy, Some(Strategy::LongestFirst));
    assert_eq!(view.plan.weights.values()[4], 0.5);
    assert_eq!(view.seed, Some(3));
    assert_eq!(view.to_fragment(), link);
    assert_eq!(View::from_fragment("workers=0"), Err(LinkError::Damaged("workers=0".into())));
}
