//! Files that others published, with the counts that come with them. They are not part of this project.

use std::collections::BTreeMap;
use std::path::PathBuf;

use runlens::Engine;

use crate::support::*;

/// These are the columns of the two samples that have no header.
const XDMOD: &str = "JobID,JobIDRaw,Cluster,Partition,QOS,Account,Group,GID,User,UID,Submit,Eligible,Start,End,Elapsed,\
    ExitCode,State,NNodes,NCPUS,ReqCPUS,ReqMem,ReqTRES,AllocTRES,Timelimit,NodeList,JobName";
const AWS: &str = "State,JobID,ReqCPUS,ReqMem,ReqNodes,Constraints,Submit,Eligible,Start,Elapsed,Suspended,End,\
    ExitCode,DerivedExitCode,AllocNodes,NCPUS,MaxDiskRead,MaxDiskWrite,MaxPages,MaxRSS,MaxVMSize,CPUTime,UserCPU,\
    SystemCPU,TotalCPU,Partition";

/// A test that calls this is marked as ignored. `./run test` includes it once `RUNLENS_PUBLIC_SAMPLES` is set.
pub fn public_sample(name: &str) -> String {
    let folder = std::env::var_os("RUNLENS_PUBLIC_SAMPLES").expect("RUNLENS_PUBLIC_SAMPLES names the samples' folder");
    std::fs::read_to_string(PathBuf::from(folder).join(name)).unwrap()
}

/// A sample, loaded with the columns that it needs.
pub fn public_engine(name: &str) -> Engine {
    let columns = match name {
        "slurm/xdmod_phillips_noheader.log" => XDMOD,
        "slurm/aws_hpccost_v2.txt" => AWS,
        _ => "",
    };
    let options = options(|options| options.columns = columns.split_terminator(',').map(Into::into).collect());
    try_load(public_sample(name), &options).unwrap()
}

/// "2 CANCELLED, 5 complete": how many attempts have each reason or, where they have none, each outcome.
fn count_endings(engine: &Engine) -> String {
    let mut counts = BTreeMap::<String, usize>::new();
    for row in fields(engine, "reason outcome") {
        let ending = row.split(' ').find(|&word| word != "-").unwrap();
        *counts.entry(ending.to_owned()).or_default() += 1;
    }
    Vec::from_iter(counts.iter().map(|(ending, count)| format!("{count} {ending}"))).join(", ")
}

#[test]
#[ignore = "needs the public samples"]
fn each_gives_its_published_counts() {
    for (name, expected, steps) in [
        ("slurm/slurm2sql_data1.csv", "2 CANCELLED", "3 steps"),
        ("slurm/xdmod_phillips_noheader.log", "243 CANCELLED, 1717 FAILED, 1 TIMEOUT, 2324 complete", ""),
        ("slurm/aws_hpccost_v2.txt", "91 CANCELLED, 129 FAILED, 261 OUT_OF_MEMORY, 2 complete", "395 steps"),
        ("nextflow/co2footprint_regular.tsv", "8 complete", ""),
        ("nextflow/co2footprint_raw.tsv", "2 complete", ""),
        ("batsim/evalys_medium_late_easy_out_jobs.csv", "801 complete", ""),
        ("batsim/evalys_examples_jobs.csv", "250 complete", ""),
    ] {
        let engine = public_engine(name);
        assert_eq!(count_endings(&engine), expected, "{name}");
        assert!(worded(&engine.summary().sources[0].remarks).concat().contains(steps), "{name}");
        assert_eq!(problems(&engine), [], "{name}");
    }
}
