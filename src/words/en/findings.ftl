### Findings. Each sentence is about one task, which is named beside it.

## The list

findings_heading = Needs a look
findings_note = Each task against its own history. What waits for a retry comes first, and then what cost the most time.
findings_note_of_cluster = Nodes that fail jobs, a queue that has grown, jobs that hit their limits, and requests far above the use.
findings_none_in_cluster = No rule for a cluster finds anything. Each needs several jobs. That for over-asking also needs their CPU time or peak memory, and that for the queue over a week of them.
findings_heading_of_jobs = Jobs that stand out
findings_note_of_jobs = Each job against the others of its name. What waits for a retry comes first, and then what cost the most time.
findings_too_little_known_of_jobs = Too little is known: no name has the { $runs } jobs that it takes for anything to be usual.
findings_none_in_job_names = Nothing stands out in the { $names } of { $all } job names that have enough jobs to tell.
findings_show_jobs = Show these jobs in Usage
findings_working = Reading every task’s history…
findings_none_in_tasks = Nothing stands out in { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}.
findings_too_little_known = Too little is known to say what stands out: no task has the { $runs } runs that it takes for anything to be usual.
findings_too_few_runs = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} ran too seldom for anything to be usual.

## The titles of the commands’ tables

findings_table = Findings
findings_dependencies_table = Dependencies
findings_no_dependencies = No dependency is known. They come from a suite.def among the files, or are inferred from a week or more of cycles.

## The kinds, as badges with room for about eight letters

findings_kind_late = late
findings_kind_slow = slow
# The run time changed for good.
findings_kind_shift = shift
# The run time grows steadily.
findings_kind_drift = drift
# The task fails far more often than others.
findings_kind_flaky = flaky
findings_kind_failed = failed
# Many attempts failed, and have something in common.
findings_kind_failures = failures
findings_kind_stuck = stuck
findings_kind_missing = missing
# Jobs held far more cores or memory than they used.
findings_kind_waste = waste
# Jobs queue longer than they did.
findings_kind_queue = queue

## Late. In all that follows, $date is a cycle, such as “25 Oct” or “25 Oct 06:00 UTC”. Where there are several, it is the first.

findings_started_late = Started { $delay } late on { $date }.
findings_started_late_after_queue = Started { $delay } late on { $date }, after { $wait } in the queue.
# $cycles is two or more.
findings_kept_starting_late = Started about { $delay } late on { $cycles } cycles from { $date }.

## Slow

findings_ran_long = Ran { $longest } on { $date }, and usually takes { $usual }.
# $cycles is two or more.
findings_ran_long_on_cycles = Ran up to { $longest } on { $cycles } cycles from { $date }, and usually takes { $usual }.
# $runs is two or more.
findings_ran_long_in_runs = Ran up to { $longest } in { $runs } runs from { $date }, and usually takes { $usual }.
findings_overran = Ran { $excess } longer than usual on { $date }.
findings_retried = Took { $lost } longer on { $date }, since it had to be run again.
findings_retried_after_failure = Took { $lost } longer on { $date }, since a failed attempt had to be run again.
findings_retried_after_kill = Took { $lost } longer on { $date }, since a killed attempt had to be run again.

## Shift. $before and $after are run times.

findings_longer_since = Longer since { $date }: { $after }, where it took { $before }.
findings_shorter_since = Shorter since { $date }: { $after }, where it took { $before }.

## Drift. $doubled is a date.

findings_drifted = Steadily longer since { $date }, by { $rate } a day: { $after }, where it took { $before }.
findings_will_double = At that rate it will have doubled by { $doubled }.
findings_has_doubled = It had doubled by { $doubled }.

## Flaky. Every count of runs, jobs or attempts here is three or more, except for $never.

findings_fails_often = { $never ->
    [0] Failed in { $failed } of { $runs } runs,
   *[other] Failed in { $failed } of { $runs } runs, of which { $never } never completed,
} and lost { $lost } in { $attempts } attempts.
# $group is a user or a process.
findings_group_fails_often =
    { $failed } of the { $jobs } jobs of { $group } failed, from this one on { $date }, and lost { $lost }.

## Failed

findings_killed = Was killed on { $date }, and never completed.
findings_never_completed = { $failures ->
    [1] Failed
    [2] Failed twice
   *[other] Failed { $failures } times
} { $cycles ->
    [1] on { $date }
   *[other] on { $cycles } cycles from { $date }
}, and never completed.
findings_forced_complete = { $failures ->
    [1] Failed
    [2] Failed twice
   *[other] Failed { $failures } times
} { $cycles ->
    [1] on { $date }
   *[other] on { $cycles } cycles from { $date }
}, and was forced complete.
findings_not_retried = { $failures ->
    [1] Failed on { $date }, and is not retried so far.
   *[other] Failed { $failures ->
        [2] twice
       *[other] { $failures } times
    } { $runs ->
        [1] on { $date }
       *[other] in { $runs } runs from { $date }
    }, and is not retried so far.
}
findings_still_failing = { $failures ->
    [1] Failed on { $date }, which cost { $lost }, and has not completed since.
   *[other] Failed { $failures } times from { $date } on, which cost { $lost }, and has not completed since.
}

## Failures. Every count of failures or attempts is three or more, unless it has a plural. The first failure is that of the task beside it.

findings_failures_on_node =
    { $failures } of the { $attempts } attempts on { $node } failed, from this one on { $date }, and lost { $lost }, while other nodes fail far less.
findings_failures_in_burst =
    { $failures } attempts of { $tasks } { $tasks ->
        [one] task
       *[other] tasks
    } failed within { $length }, from this one on { $date }, and lost { $lost }.
# $group is a user or a process.
findings_failures_of_group =
    { $failures } of the { $attempts } attempts of { $group } failed, from this one on { $date }, and lost { $lost }.
findings_failures_with_reason =
    { $failures } attempts of { $tasks } { $tasks ->
        [one] task
       *[other] tasks
    } failed alike, from this one on { $date }, and lost { $lost }.
findings_failures_of_task = Failed in { $failures } of its { $attempts } attempts, from { $date } on, and lost { $lost }.
# This follows a sentence about the attempts on a node, of a user or of a task.
findings_failed_besides = So did { $failures } more, which { $failures ->
    [one] is
   *[other] are
} in other findings.
findings_failures_of_all = { $failures } of all { $attempts } attempts failed, from this one on { $date }, and lost { $lost }.
findings_further_failures =
    Another { $failures } of all { $attempts } attempts failed, from this one on { $date }, and lost { $lost }.

## On a cluster. Every count of failures or jobs is three or more unless it has a plural, and one of users is 0 if the files name none.

findings_jobs_failed_on_node = { $users ->
    [0] { $node } failed { $failures } of its { $jobs } jobs
   *[other] { $node } failed { $failures } of its { $jobs } jobs, of { $users } users,
} from { $date } on, while other nodes fail far less.
# $when is one of the next two entries.
findings_jobs_failed_in_spell = { $users ->
    [0] { $node } failed { $failures } of { $jobs } jobs
   *[other] { $node } failed { $failures } of { $jobs } jobs, of { $users } users,
} { $when }, while other nodes failed far less.
findings_on_date = in a spell on { $date }
findings_between_dates = from { $date } to { $last }
findings_jobs_failed_in_burst = { $users ->
    [0] { $failures } jobs
   *[other] { $failures } jobs of { $users } users
} failed within { $length } on { $date }.
findings_jobs_of_user_failed = { $failures } of the { $jobs } jobs that { $user } submitted failed, from { $date } on.
findings_jobs_failed_alike = { $failures } jobs failed alike, from { $date } on.
findings_jobs_failed = { $failures } of all { $jobs } submitted jobs failed, from { $date } on.
findings_further_jobs_failed = Another { $failures } of all { $jobs } submitted jobs failed, from { $date } on.
findings_jobs_failed_besides = { $failures } more failed, which { $failures ->
    [one] is
   *[other] are
} in other findings.
findings_timed_out = { $jobs ->
    [one] One large job was ended at its time limit.
   *[other] { $jobs } jobs were ended at their time limit.
}
findings_out_of_memory = { $jobs ->
    [one] One large job ran out of memory.
   *[other] { $jobs } jobs ran out of memory.
}
findings_all_of_user = All were jobs of { $user }.
findings_most_of_user = { $jobs } were jobs of { $user }.
findings_cost_in_core_hours = { $jobs ->
    [one] It
   *[other] They
} had used { $hours } core hours.
findings_cost_in_run_time = { $jobs ->
    [one] It
   *[other] They
} had run for { $lost }.
# $asker is a user, a process or a job's name. $used and $share are percentages.
findings_asked_too_many_cores =
    { $jobs } completed jobs of { $asker } used { $used } of their cores. That left { $hours } core hours unused, or { $share } of all.
findings_asked_too_much_memory =
    { $jobs } completed jobs of { $asker } used { $used } of their memory at their peak. What they left unused is { $share } of all the memory that jobs held.
findings_suggested_request = They asked for up to { $requested }, and { $suggested } would have fitted { $fitted } of them.
findings_queue_grew = Since { $date }, a typical user’s jobs queue for { $after }, where it was { $before }.
findings_queue_of_partition_grew = Since { $date }, a typical user’s jobs in { $partition } queue for { $after }, where it was { $before }.

## Stuck

findings_never_started = Was submitted on { $date }, and never started.
findings_never_ended = Never reported an end on { $date }, and usually takes { $usual }.
findings_still_waiting = Is still waiting to start after { $so_far } on { $date }, and usually waits { $usual }.
findings_still_running = Is still running after { $so_far } on { $date }, and usually takes { $usual }.

## Missing

findings_missed_cycles = { $cycles ->
    [1] Did not run on { $date }.
   *[other] Did not run on { $cycles } cycles from { $date }.
}
findings_stopped_running = Did not run from { $date } on.

## The circumstances. These follow one of the sentences above.

findings_job = It is job { $id }.
findings_job_of_user = It is job { $id } of { $user }.
findings_first_job = The first was job { $id }.
findings_first_job_of_user = The first was job { $id } of { $user }.
findings_reason = The reason was “{ $reason }”.
findings_main_reason = The reason was mostly “{ $reason }”.

## What a finding has to do with the filters

# $whole is the finding's own sentences.
findings_partly_within_filters = { $failures ->
    [one] Within the filters, { $failures } attempt failed
   *[other] Within the filters, { $failures } attempts failed
} and lost { $lost }. In all that is loaded: { $whole }
findings_jobs_partly_within_filters = { $failures } of these jobs { $failures ->
    [one] is
   *[other] are
} within the filters. In all that is loaded: { $whole }
findings_wider_than_filters = In all that is loaded: { $whole }
findings_upstream = It is outside the filters, but affected { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} within them.

## What it meant for other tasks. These follow one of the sentences above.

findings_also_affected = The same goes for { $tasks } other { $tasks ->
    [one] task
   *[other] tasks
}.
# This follows a sentence that says “Did not run”.
findings_also_missing = Nor did { $tasks } other { $tasks ->
    [one] task
   *[other] tasks
}.
findings_held_up = It held up { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}.
findings_blocked = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} after it did not run.
