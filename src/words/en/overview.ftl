### Overview

## The tiles. Each has a name, a large figure, and small print that goes on from the figure.

overview_runs = Runs
overview_of_tasks = of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}
overview_completed_first_time = Completed first time
overview_count_of_runs = { $runs } { $runs ->
    [one] run
   *[other] runs
}
overview_completed_after_retry = Completed after a retry
overview_never_completed = Never completed
# $runs is the large figure above, and is not repeated.
overview_unit_runs = { $runs ->
    [one] run
   *[other] runs
}
overview_unit_runs_and_open = { $runs ->
    [one] run
   *[other] runs
}, and { $open } open or unknown
overview_time_lost = Time lost to failures
overview_time_lost_note = in failed and killed attempts

## The calendar

overview_calendar = How late each family finished
overview_calendar_note = Its worst part and cycle on each date, against its usual end. Each cell opens that cycle.
overview_calendar_some_families = These are the { $shown } most delayed of { $total }.
overview_calendar_earlier_days = Set the dates above to see the { $days } { $days ->
    [one] day
   *[other] days
} before.
overview_calendar_description = Calendar of how late each family finished
overview_key_on_time = on time
overview_key_late = up to 30 min late
# This follows overview_key_late in the legend.
overview_key_very_late = later
overview_key_too_few_runs = too few runs to judge
# A stripe at the foot of a cell.
overview_key_retried = completed after a failure
overview_column_family = Family
overview_column_date = Date
overview_tip_cycle = Cycle
# The task that failed, or else ended last.
overview_tip_worst = Worst
overview_tip_finished = Finished
overview_tip_usually = Usually
overview_tip_clock = { $clock } { $zone }
overview_tip_late_by = Late by
overview_tip_never_completed = Never completed
overview_tip_forced_complete = Forced complete
overview_tip_retried = Completed after a failure
overview_tip_did_not_run = Did not run
overview_tip_still_open = Still open
overview_tip_open_day = Select to open that cycle

## The charts of work with no cycles. $step is the time that one column stands for, such as “6 h”.

overview_outcomes = Outcomes
overview_outcomes_note = The attempts that were submitted in each { $step }.
overview_outcomes_description = Outcomes over time
overview_waits = Waits
overview_waits_note = From submission to start, of those that were submitted in each { $step }.
overview_waits_description = Waits over time
overview_load = Load
overview_load_note = The mean of each { $step }.
overview_load_description = Load over time
overview_key_median = median
overview_key_p90 = 90th percentile
overview_key_cores = cores in use
overview_key_attempts = attempts running
overview_tip_column = { $step } from { $from } { $zone }
overview_tip_median_wait = Median wait
overview_tip_p90_wait = 90th percentile
overview_tip_open_timeline = Select to open on the timeline

## The cost of failures

overview_costs = Where failures cost most
overview_costs_in_core_hours = Core-hours of each task’s failed and killed attempts.
overview_costs_in_run_time = Run time of each task’s failed and killed attempts.
overview_costs_description = The tasks whose failures cost most
