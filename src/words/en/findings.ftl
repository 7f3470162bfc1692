### Findings. Each sentence is about one task, which is named beside it.

## The list

findings_heading = Needs a look
findings_note = Each task against its own history. What cost the most time comes first.
findings_working = Reading every task’s history…
findings_none = Nothing stands out.
findings_none_in_tasks = Nothing stands out in { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}.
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
findings_kind_stuck = stuck
findings_kind_missing = missing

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
findings_still_failing = { $failures ->
    [1] Failed on { $date }, which cost { $lost }, and has not completed since.
   *[other] Failed { $failures } times from { $date } on, which cost { $lost }, and has not completed since.
}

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
