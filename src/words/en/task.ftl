### Task, and the tables of the tasks and situations commands

task_not_found = These files hold no task “{ $task }”. Choose one below.

## The paragraph under the task's name. “It” is the task.

task_on_server = On { $server }.
task_nothing_stands_out = No run stands out.
task_shown_first = Shown first because it lost the most time to failures and slow runs: { $lost }.
# “Them” are the days or the runs, and “the figures” are the statistics.
task_columns_left_out = The charts show { $shown } of them, and the figures count all.

## What stands out about a daily task. $days counts the days, and $day is the only one or the worst.

task_late_days = { $days ->
    [1] Late on { $day }.
   *[other] Late on { $days } days.
}
task_late_days_by = { $days ->
    [1] Late on { $day }, by { $by }.
   *[other] Late on { $days } days, by up to { $by } on { $day }.
}
task_slow_days_by = { $days ->
    [1] Slow on { $day }, by { $by }.
   *[other] Slow on { $days } days, by up to { $by } on { $day }.
}
task_retried_days = { $days ->
    [1] Tried more than once on { $day }.
   *[other] Tried more than once on { $days } days.
}
task_bad_days = { $days ->
    [1] Ended badly on { $day }.
   *[other] Ended badly on { $days } days.
}
task_missed_days = { $days ->
    [1] Did not run on { $day }.
   *[other] Did not run on { $days } days.
}
task_days_not_held = This extract leaves out { $days } { $days ->
    [one] day
   *[other] days
} on which it ran. Only the usual start and end count them.

## What stands out about any other task

task_not_daily = It ran { $runs } { $runs ->
    [one] time
   *[other] times
}, with no daily cycle.
# “Sources” is the title of a dialog.
task_seems_nightly = If it runs once a night, around midnight, move the start of the day in Sources.
task_ran_once = It ran once.
# $group is a user or a process. In this entry and the next, $runs is at least 2.
task_among_group = It ran once, so it is shown among the { $runs } runs of { $group }.
task_among_ungrouped = It ran once, so it is shown among the { $runs } runs that have no group.
# $bad and $slow count runs.
task_bad_runs = Of those shown, { $bad } ended badly.
task_slow_runs = Of those shown, { $slow } ran far longer than the median.
task_bad_and_slow_runs = Of those shown, { $bad } ended badly, and { $slow } ran far longer than the median.

## What tiles, tables and tooltips share

task_usual_start = Usual start
task_usual_end = Usual end
task_p90 = 90th percentile
task_part_of_total = { $part } of { $total }
task_did_not_run = did not run

## Tiles. A note stands under the value.

task_tile_wait = Median wait
task_tile_wait_note = from submission to start
task_tile_median = Median run
# It says how many attempts have a run time that counts.
task_tile_timed_note = { $timed } of { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
}
task_tile_first_time = Completed first time
# It is the unit of a value such as “26 of 28”.
task_tile_first_time_note = runs

## The chart of durations

task_duration = Duration
task_duration_note_days = A day’s attempts stand on each other, with their wait on top.
task_duration_note_runs =
    Runs are in the order in which they began. Each one’s attempts stand on each other, with their wait on top.
task_duration_description = Duration of each run. The table below has the same figures.
task_key_slow = slow
task_key_percentiles = 10th to 90th percentile
task_key_this_task = this task

## The chart of starts and ends

task_clock = Start and end
task_clock_note = Clock time in { $zone }, counted from the cycle’s midnight.
task_clock_description = Start to end per day. The table below has the same figures.
task_late_label = { $by } late
task_key_late_or_slow = late or slow
task_key_usual_slot = usual start to usual end

## The tooltips of those two charts

task_tip_hint = Select to open on the timeline
task_tip_late_by = Late by
task_tip_slow_by = Slow by

## The histogram

task_histogram = Spread of run times
task_histogram_note = How many completed attempts ran that long: { $timed } of { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
}.
task_histogram_description = Histogram of run times
# Both are durations.
task_histogram_bin = { $from } to { $to }
task_histogram_tip_attempts = Attempts
task_histogram_tip_hint = Select to open the latest of them

## The table of one task's days or runs

task_table_days = Day by day
task_table_runs = Run by run
# A screen reader calls the table so.
task_table_region = Days
task_table_situation_note = The situation stops at the first failure.
task_table_outcome_note = The outcome is the last attempt’s.
task_column_cycle = Cycle
task_column_began = Began
task_column_task = Task
task_column_situation = Situation
task_column_tries = Tries
task_column_first_start = First start
task_column_last_end = Last end
# How long the last attempt ran.
task_column_last_ran = Last ran
task_column_outcome = Outcome
task_badge_late = late
task_badge_slow = slow
# The pointer shows this on either badge. $by is a duration.
task_badge_hint = By { $by }

## The table of all tasks

task_all = All tasks
task_all_note = Time lost is that of failed and killed attempts, and the excess of slow ones. Clock times in { $zone }.
task_column_runs = Runs
task_column_failed = Failed attempts
task_column_median = Median
task_column_lost = Time lost
task_column_latest = Latest run times
task_key_run_time = run time
task_key_had_failure = had a failure

## The table of the situations command

task_situations = Situations
