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
# These name the lists that stand beside the four dates, where a date has several cycles.
compare_cycle_time = Time at which the period begins
compare_up_to_time = Time at which the period ends
compare_from_time = Time at which the others begin
compare_to_time = Time at which the others end
compare_overlap = Both sides hold { $cycles }, so the changes look smaller than they are.
compare_dates_ignored = The dates in the filter do not count here. The fields above choose the cycles.

## The verdict. $period and $against each name one side: some dates, or compare_the_usual.

compare_the_usual = the usual
compare_no_changes = { $period } against { $against }: of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} in both, none changed much.
compare_none_stands_out = { $period } against { $against }: of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} in both, none was late or slow.
compare_nothing_ran = { $period } against { $against }: no task that passes the filters has run, so there is nothing to compare.
compare_none_in_both = { $period } against { $against }: no task ran on both sides, so there is nothing to compare.
compare_nothing_usual = { $period }: no task of the same name completed at another time, so too little is known of what is usual.
compare_unjudged = { $tasks } { $tasks ->
    [one] task has
   *[other] tasks have
} too few runs to tell what is late or slow.
# $changes is a list of the entries that follow.
compare_changes = { $period } against { $against }: of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} in both, { $changes }.
compare_late = { $count } started late
compare_slow = { $count } ran slow
compare_trend = { $count } { $count ->
    [one] has
   *[other] have
} a lasting change in run time
compare_started_later = { $count } started later
compare_started_earlier = { $count } started earlier
compare_ran_longer = { $count } ran longer
compare_ran_shorter = { $count } ran shorter
compare_incomplete = { $count } did not run to completion
compare_incomplete_against = { $count } did not run to completion on the other side
compare_running = { $count } { $count ->
    [one] is
   *[other] are
} still running when the log ends
compare_waiting = { $count } { $count ->
    [one] is
   *[other] are
} still waiting when the log ends
compare_open_against = { $count } { $count ->
    [one] is
   *[other] are
} still under way on the other side

## The table

compare_sides_heading = { $period } against { $against }
compare_table = Changes
compare_table_note = The largest first. A period counts with its usual start and its median run time.
compare_column_task = Task
compare_column_start = Start
compare_column_run_time = Run time
compare_column_ran = Ran
compare_column_against = Against
compare_column_verdict = Stands out
compare_row_late = { $runs ->
    [one] late on { $cycle } by { $by }
   *[other] late { $runs } times, most on { $cycle } by { $by }
}
compare_row_slow = { $runs ->
    [one] slow on { $cycle } by { $by }
   *[other] slow { $runs } times, most on { $cycle } by { $by }
}
compare_row_trend = run time { $by } since { $since }

## The chart

compare_overlay = { $period } over { $against }
compare_overlay_note = The tasks of the table, in its order. A grey band stands for idle hours.
compare_overlay_clock = Clock time in { $zone }, from each cycle’s midnight.
compare_overlay_offsets = Time since each cycle’s instant.
compare_overlay_mixed = Clock time in { $zone } for daily tasks, and for the others the time since each cycle’s instant.
compare_overlay_run_times = Run times, since this work has no time of day.
compare_overlay_description = The two timelines overlaid. The table has the figures.
compare_key_own = the cycle or period
compare_key_against = what it is compared with
compare_tip_starts = { $own } against { $against } { $zone }
compare_tip_offsets = { $own } against { $against }, from the cycle
compare_tip_run_times = { $own } against { $against }
compare_tip_hint = Select to open its history

## Tasks that ran on one side only

compare_came = Ran only on { $period }: { $count } { $count ->
    [one] task
   *[other] tasks
}
compare_went = Did not run on { $period }: { $count } { $count ->
    [one] task
   *[other] tasks
}
compare_more_tasks = And { $count } more, which Export lists.
