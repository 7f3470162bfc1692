### Compare

## What to compare

compare_settings = What to compare
compare_cycle = Cycle
compare_up_to = Up to
compare_against = Against
compare_against_usual = The usual
compare_against_cycles = Other cycles
compare_from = From
compare_to = To

## The verdict. $period and $against each name one side: some dates, or compare_the_usual.

compare_the_usual = the usual
compare_no_changes = { $period } against { $against }: of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} in both, none changed much.
# $changes is a list of the four entries that follow.
compare_changes = { $period } against { $against }: of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} in both, { $changes }.
compare_started_later = { $count } started later
compare_started_earlier = { $count } started earlier
compare_ran_longer = { $count } ran longer
compare_ran_shorter = { $count } ran shorter

## The table

compare_table = Changes
compare_table_note = The largest first. A period counts with its usual start and its median run time.
compare_column_task = Task
compare_column_start = Start
compare_column_run_time = Run time
compare_column_ran = Ran
compare_column_against = Against

## The chart

compare_overlay = { $period } over { $against }
compare_overlay_note = The tasks of the table.
compare_overlay_clock = Clock time in { $zone }, from each cycle’s midnight.
compare_overlay_run_times = Run times, since this work has no time of day.
compare_overlay_description = The two timelines overlaid. The table has the figures.
compare_key_own = the cycle or period
compare_key_against = what it is compared with
compare_tip_starts = { $own } against { $against } { $zone }
compare_tip_run_times = { $own } against { $against }
compare_tip_hint = Select to open its history

## Tasks that ran on one side only

compare_came = Came on { $period }: { $count } { $count ->
    [one] task
   *[other] tasks
}
compare_went = Did not run on { $period }: { $count } { $count ->
    [one] task
   *[other] tasks
}
compare_more_tasks = And { $count } more, which Export lists.
