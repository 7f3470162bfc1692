//! What `Exit_status` means. A negative one comes from PBS itself, and Torque has its own from -8 on.

use crate::read::formats::batch::state::State;

type Code = (i64, &'static str, State);

const SHARED: [Code; 7] = [
    (-1, "JOB_EXEC_FAIL1", State::Failed),
    (-2, "JOB_EXEC_FAIL2", State::Failed),
    (-3, "JOB_EXEC_RETRY", State::Failed),
    (-4, "JOB_EXEC_INITABT", State::Failed),
    (-5, "JOB_EXEC_INITRST", State::Failed),
    (-6, "JOB_EXEC_INITRMG", State::Failed),
    (-7, "JOB_EXEC_BADRESRT", State::Failed),
];

const TORQUE: [Code; 5] = [
    (-8, "JOB_EXEC_CMDFAIL", State::Failed),
    (-9, "JOB_EXEC_STDOUTFAIL", State::Failed),
    (-10, "JOB_EXEC_OVERLIMIT_MEM", State::OutOfMemory),
    (-11, "JOB_EXEC_OVERLIMIT_WT", State::Timeout),
    (-12, "JOB_EXEC_OVERLIMIT_CPUT", State::Failed),
];

const PROFESSIONAL: [Code; 18] = [
    (-10, "JOB_EXEC_FAILUID", State::Failed),
    (-11, "JOB_EXEC_RERUN", State::Failed),
    (-12, "JOB_EXEC_CHKP", State::Failed),
    (-13, "JOB_EXEC_FAIL_PASSWORD", State::Failed),
    (-14, "JOB_EXEC_RERUN_SIS_FAIL", State::NodeFail),
    (-15, "JOB_EXEC_QUERST", State::Failed),
    (-16, "JOB_EXEC_FAILHOOK_RERUN", State::Failed),
    (-17, "JOB_EXEC_FAILHOOK_DELETE", State::Failed),
    (-18, "JOB_EXEC_HOOK_RERUN", State::Failed),
    (-19, "JOB_EXEC_HOOK_DELETE", State::Failed),
    (-20, "JOB_EXEC_RERUN_MS_FAIL", State::NodeFail),
    (-24, "JOB_EXEC_KILL_NCPUS_BURST", State::Failed),
    (-25, "JOB_EXEC_KILL_NCPUS_SUM", State::Failed),
    (-26, "JOB_EXEC_KILL_VMEM", State::OutOfMemory),
    (-27, "JOB_EXEC_KILL_MEM", State::OutOfMemory),
    (-28, "JOB_EXEC_KILL_CPUT", State::Failed),
    (-29, "JOB_EXEC_KILL_WALLTIME", State::Timeout),
    (-31, "JOB_EXEC_KILL_HPMEM", State::OutOfMemory),
];

/// The state, and PBS's name for the status if it has one. A signal, such as 271, does not say who sent it or why.
pub fn meaning(status: i64, is_torque: bool) -> (State, &'static str) {
    if status >= 0 {
        return (if status == 0 { State::Completed } else { State::Failed }, "");
    }
    let own: &[Code] = if is_torque { &TORQUE } else { &PROFESSIONAL };
    let found = SHARED.iter().chain(own).find(|&&(code, ..)| code == status);
    found.map_or((State::Failed, ""), |&(_, name, state)| (state, name))
}
