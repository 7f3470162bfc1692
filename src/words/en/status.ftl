### The commands `status` and `check`

## Status

status_title = Unfinished tasks
status_nothing_yet = The log has nothing up to { $now }.
status_no_cycles = No task runs in cycles, so there is nothing to forecast. List the open jobs with: runs --outcome running
status_no_open_cycle = No cycle is open at { $now }.
status_too_little_history = { $tasks } { $tasks ->
    [one] task has
   *[other] tasks have
} no forecast. That needs { $cycles } completed cycles that keep to a schedule, of a task and of all that it waits for.
status_assumes_retry = Behind a failed task, the forecast holds if it is retried now.
status_assumes_submit = Behind an overdue task, the forecast holds if it is submitted now.
status_assumes_end = Behind a stuck task, the forecast holds if it ends by itself.

## Check

check_title = What needs a person
check_no_runs = The files hold no run up to now, so there is nothing to check.
check_time = { $time } { $zone }
check_failed = { $task } of { $cycle } failed on { $time }, and has not been retried.
check_killed = { $task } of { $cycle } was killed on { $time }, and has not been retried.
check_still_running = { $task } of { $cycle } is still running after { $so_far }, and usually takes { $usual }.
check_still_waiting = { $task } of { $cycle } is still waiting to start after { $so_far }, and usually waits { $usual }.
check_overdue = { $task } of { $cycle } has not been submitted, and was expected { $so_far } ago, on { $time }.
check_silence = The log has nothing of its suite since { $time }.
check_others = { $tasks } more { $tasks ->
    [one] task is
   *[other] tasks are
} stuck or overdue since then.
check_blocked = { $tasks } { $tasks ->
    [one] task is
   *[other] tasks are
} held up.
check_ended_late = { $target } of { $cycle } was due on { $due }, and ended { $late } late.
check_unfinished = { $target } of { $cycle } was due on { $due }, and has not completed.
check_at_risk = { $target } of { $cycle } is due on { $due }, and will probably be late.
