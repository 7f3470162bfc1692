//! Balance with a list of nodes, which is built by hand here.

use super::*;
use crate::analysis::condition::Condition;
use crate::model::NodeSize;
use crate::model::Source;

/// In 10 h, n1 has 64 cores throughout, and n2 has 8 for half of the time.
const JOBS: &str = "JobID|User|State|Start|End|NCPUS|NodeList
1|ada|COMPLETED|2025-03-04T00:00:00|2025-03-04T10:00:00|64|n1
2|bob|COMPLETED|2025-03-04T00:00:00|2025-03-04T05:00:00|8|n2
";

fn balance(nodes: &[(&str, u32)], condition: Option<&str>) -> Balance {
    let sources: Vec<Source> =
        crate::read("jobs", JOBS.as_bytes(), &Default::default()).into_iter().flatten().collect();
    let mut data = DataSet::new(sources);
    let runs = &mut data.runs;
    runs.inventory.nodes =
        nodes.iter().map(|&(name, cores)| NodeSize { name: runs.names.intern(name), cores }).collect();
    let mut scope = Scope::default();
    scope.filter.conditions.extend(condition.map(|text| text.parse::<Condition>().unwrap()));
    let query = BalanceQuery { scope, zoom: None, listing: Listing::default(), page: 0 };
    let BalanceAnswer::Resources(balance) = BalanceAnswer::of(&data, &query) else { panic!("no resources") };
    *balance
}

#[test]
fn listed_nodes_that_ran_nothing_are_idle_cores() {
    let Balance { measures, rows, .. } = balance(&[("n3", 64), ("n2", 64), ("n1", 64)], None);
    assert_eq!((measures.basis, rows.len(), rows[2].figures.attempts), (Basis::CoreTime, 3, 0));
    // Jobs had 640 + 40 of 1,920 core hours.
    assert!((measures.cores.unwrap().idle - 1_240.0 / 1_920.0).abs() < 1e-12);
    assert_eq!(measures.idle, 0.5);
    assert_eq!(measures.least, Some(Least { name: "n3".into(), load: 0.0, ties: 0 }));
}

#[test]
fn nodes_of_different_sizes_are_each_measured_against_their_own() {
    let measures = balance(&[("n1", 128), ("n2", 8)], None).measures;
    assert_eq!((measures.basis, measures.loads.mean, measures.loads.imbalance), (Basis::ShareOfCores, 0.5, 0.0));
    assert_eq!(measures.busiest.unwrap().effect, Effect::EvenSpread);
    assert_eq!(measures.cores, Some(Cores { count: 136, idle: 0.5 }));
}

#[test]
fn a_list_that_lacks_a_node_or_its_cores_gives_no_idle_cores() {
    for nodes in [&[("n1", 128)][..], &[("n1", 128), ("n2", 0)]] {
        let measures = balance(nodes, None).measures;
        assert_eq!((measures.basis, measures.cores), (Basis::CoreTime, None));
    }
}

#[test]
fn under_a_filter_the_other_listed_nodes_are_not_called_idle() {
    for condition in ["user=bob", "node=n2"] {
        let measures = balance(&[("n1", 64), ("n2", 64), ("n3", 64)], Some(condition)).measures;
        assert_eq!((measures.resources, measures.cores.unwrap().count), (1, 64), "{condition}");
    }
}
