### Task, and the tables of the tasks and situations commands

task_not_found = These files hold no task or family “{ $task }”. Choose one below.

## The paragraph under the task's name. “It” is the task.

task_on_server = On { $server }.
task_nothing_stands_out = No run stands out.
task_too_few_runs = There are too few runs to tell whether any was late or slow.
task_no_runs_within_dates = It has no run within these dates.
task_period = It has a cycle every { $period }.
task_inferred_period = Its cycles, one every { $period }, are inferred from its starts.
task_unscheduled_runs = { $runs } { $runs ->
    [one] run was
   *[other] runs were
} started outside the schedule.
task_shown_first = Shown first because it lost the most time to failures and slow runs: { $lost }.
# Both count cycles or runs, and “the figures” are the statistics.
task_columns_left_out = The charts show { $shown } of { $all }, and the figures count all.
task_earlier_columns_left_out = The charts show the latest { $shown } of { $all }, from { $first } on, and the figures count all. To see earlier dates, set an earlier last date in the filter.

## A family

task_family_has = It has { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}.
task_family_takes = { $tasks ->
    [one] Its one task takes
   *[other] Its { $tasks } tasks take
} { $median } from the first start to the last end.
task_main_mover = What moved it most was { $task }.
# Links to what stands directly below the family follow.
task_children = In it:
# A link to the task's process or user follows.
task_group = Part of:
task_more_children = and { $more } more
# The link beside a family's name on the timeline.
task_open_family = History of { $family }
task_open_family_short = history

## What stands out about a task with cycles. $cycle is the only one or the worst, and $several is one of the next two entries.

# In both, $count is at least 2.
task_days = { $count } days
task_cycles = { $count } cycles
task_late_on = { $count ->
    [1] Late on { $cycle }, by { $by }.
   *[other] Late on { $several }, by up to { $by } on { $cycle }.
}
task_slow_on = { $count ->
    [1] Slow on { $cycle }, by { $by }.
   *[other] Slow on { $several }, by up to { $by } on { $cycle }.
}
task_ended_late_on = { $count ->
    [1] Ended late on { $cycle }, by { $by }.
   *[other] Ended late on { $several }, by up to { $by } on { $cycle }.
}
task_retried_on = { $count ->
    [1] Tried more than once on { $cycle }.
   *[other] Tried more than once on { $several }.
}
task_ended_badly_on = { $count ->
    [1] Ended badly on { $cycle }.
   *[other] Ended badly on { $several }.
}
task_incomplete_on = { $count ->
    [1] Incomplete on { $cycle }.
   *[other] Incomplete on { $several }.
}
task_missed_on = { $count ->
    [1] Did not run on { $cycle }.
   *[other] Did not run on { $several }.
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
task_no_bad_runs = None ended badly.
task_bad_runs = Of those, { $bad } ended badly.
task_slow_runs = Of those, { $slow } ran far longer than usual.
task_bad_and_slow_runs = Of those, { $bad } ended badly, and { $slow } ran far longer than usual.

## What tiles, tables and tooltips share

task_usual_start = Usual start
task_usual_end = Usual end
task_p90 = 90th percentile
task_part_of_total = { $part } of { $total }
task_did_not_run = did not run
# A run that was started outside its task's schedule, as by hand.
task_unscheduled = unscheduled
task_after_cycle = { $span } after the cycle
task_before_cycle = { $span } before the cycle

## Tiles. A note stands under the value.

task_tile_wait = Median wait
task_tile_wait_note = from submission to start
# These two stand under a duration.
task_tile_after_cycle = after the cycle
task_tile_before_cycle = before the cycle
task_tile_family_note = first start to last end
task_tile_complete = Complete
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
task_duration_note_cycles = A cycle’s attempts stand on each other, with their wait on top.
task_duration_note_family = From the first start of any of its tasks to the last end.
task_many_attempts_note = Where a run has very many attempts, the earliest are drawn as one.
task_duration_note_runs =
    Runs are in the order in which they began. Each one’s attempts stand on each other, with their wait on top.
task_duration_description = Duration of each run. The table below has the same figures.
task_key_slow = slow
task_key_percentiles = 10th to 90th percentile
task_key_this_task = this task

## The chart of starts and ends

task_clock = Start and end
task_clock_note = Clock time in { $zone }, counted from the cycle’s midnight.
task_clock_note_instants = Time after the cycle.
task_clock_description = Start to end per cycle. The table below has the same figures.
task_late_label = { $by } late
task_key_late_or_slow = late or slow
task_key_usual_slot = usual start to usual end

## The tooltips of those two charts

task_tip_hint = Select to open on the timeline
task_tip_late_by = Late by
task_tip_slow_by = Slow by
task_tip_ended_late_by = Ended late by
# Several attempts that are drawn as one.
task_tip_earliest = 1 to { $last } of { $out_of }
task_tip_worst_outcome = Worst outcome

## The histogram

task_histogram = Spread of run times
task_histogram_note = How many completed attempts ran that long: { $timed } of { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
}.
task_histogram_note_family = How many complete runs took that long: { $timed } of { $runs }.
task_histogram_description = Histogram of run times
# Both are durations.
task_histogram_bin = { $from } to { $to }
task_histogram_tip_attempts = Attempts
task_histogram_tip_hint = Select to open the latest of them

## The table of one task's cycles or runs

task_table_days = Day by day
task_table_cycles = Cycle by cycle
task_table_runs = Run by run
# A screen reader calls the table so.
task_table_region = Runs
task_table_situation_note = The situation stops at the first failure.
task_table_outcome_note = The outcome is the last attempt’s.
task_table_family_note = It is complete when all its usual tasks are.
task_column_cycle = Cycle
task_column_began = Began
task_column_task = Task
task_column_situation = Situation
task_column_tries = Tries
task_column_first_start = First start
task_column_last_end = Last end
# How long the last attempt ran.
task_column_last_ran = Last ran
task_column_took = Took
task_column_outcome = Outcome
task_badge_late = late
task_badge_slow = slow
task_badge_ended_late = ended late
task_badge_incomplete = incomplete
# The pointer shows this on a warning. $by is a duration.
task_badge_hint = By { $by }

## The table of the tasks that moved a family

task_movements = What moved it
task_movements_note = The largest of each kind. A task’s own part leaves out the delay that it inherited.
task_column_movement = What
task_column_by = By
task_column_own_part = Its own part
task_no_single_member = no single task

## The table of all tasks

task_all = All tasks
task_all_families = Families
task_no_families = No task lies in a family of depth { $depth }.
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
