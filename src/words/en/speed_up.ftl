### What to speed up. A target is the task, family or glob whose end counts.

## Why there is no answer

error_nothing_to_speed_up = No task in these files has cycles. Only work that comes round again and again can be replayed.
error_no_cycles_to_replay = “{ $target }” matches only tasks that have no cycles. Only work that comes round again and again can be replayed.
error_target_never_completed = “{ $target }” did not complete on any cycle, so there is nothing to replay.
error_target_not_completed_in_dates = “{ $target }” did not complete on any cycle within the dates, so there is nothing to replay.
expected_change = expected GLOB=-20% for a run time, from -100% to +1000%, or GLOB=+30min for a timed start, up to 7 days either way

## The target

speed_up_target = Target: a deadline, a family, a task or a glob
speed_up_default_target = No target was given, so it is { $target }.

## The verdict

speed_up_best = The most is to be gained from { $task }. Had it taken no time, { $target } would have ended { $gain } sooner{ $cycles ->
    [one] , on its only cycle
   *[other] , as the median of { $cycles } cycles
}.
speed_up_best_at_most = The most is to be gained from { $task }. Had it taken no time, { $target } would have ended up to { $gain } sooner{ $cycles ->
    [one] , on its only cycle
   *[other] , as the median of { $cycles } cycles
}.
speed_up_critical = It was on the critical path on { $critical } of them.
speed_up_no_gain = No single task would have made { $target } end sooner { $cycles ->
    [one] on its only cycle
   *[other] on most of its { $cycles } cycles
}, even had it taken no time. A what-if can change several together.
speed_up_upper_bounds = Dependencies are inferred from the times, so inputs that were always early are not known, and gains are upper bounds. An ecFlow suite's suite.def gives them all.
speed_up_none_inferred = Nothing is known that { $target } waits for: no suite.def covers it, and the times show no dependency. So only its own run time is counted.
speed_up_no_triggers = { $target } has no trigger on any task in the log, so only its own run time is counted.
speed_up_unfinished = { $cycles ->
    [one] One cycle on which the target has not completed is
   *[other] { $cycles } cycles on which the target has not completed are
} not replayed.

## The ranking

speed_up_table = What to speed up
speed_up_table_note = Gain is how much sooner the target would have ended had the task taken no time. Slack is how much later the task could have run without moving that end. Both are medians over the cycles.
speed_up_none_passes = None of the tasks that the target depends on passes the filters.
speed_up_column_task = Task
speed_up_column_gain = Gain
speed_up_column_gain_at_most = Gain, at most
speed_up_column_critical = On the critical path
speed_up_column_slack = Slack
speed_up_column_largest_gain = Largest gain
speed_up_column_start = Start
speed_up_start_timed = timed
speed_up_start_triggered = triggered
full_table_slack = Every task's slack and gain
full_table_what_if = Every cycle of the what-if

## The controls of the what-if

speed_up_what_if = What if
speed_up_add_change = Add a change
speed_up_remove_change = Remove the change to { $tasks }
speed_up_field_tasks = Task, family or glob
speed_up_field_kind = Change
speed_up_field_percent = By percent
speed_up_field_minutes = By minutes
speed_up_kind_faster = Shorter run time
speed_up_kind_slower = Longer run time
speed_up_kind_earlier = Earlier timed start
speed_up_kind_later = Later timed start
speed_up_expected_tasks = expected a task, a family or a glob
speed_up_expected_amount = expected a whole number from 1 to { $most }

## Its result

speed_up_unchanged = With nothing changed, the replay gives the real times.
speed_up_same_end = { $target } would have ended at the same time on every cycle.
speed_up_mostly_same_end = { $target } would have ended at the same time, as the median of { $cycles } cycles.
speed_up_later = { $target } would have ended { $by } later{ $cycles ->
    [one] , on its only cycle
   *[other] , as the median of { $cycles } cycles
}.
speed_up_sooner = { $target } would have ended { $by } sooner{ $cycles ->
    [one] , on its only cycle
   *[other] , as the median of { $cycles } cycles
}.
speed_up_sooner_at_most = { $target } would have ended up to { $by } sooner{ $cycles ->
    [one] , on its only cycle
   *[other] , as the median of { $cycles } cycles
}.
speed_up_range = The change is between { $least } and { $most }.
speed_up_was_on_time = { $target } met its deadline of { $due } on { $really } of { $cycles } { $cycles ->
    [one] cycle
   *[other] cycles
}.
speed_up_would_be_on_time = It would have met its deadline of { $due } on { $replayed } of { $cycles } { $cycles ->
    [one] cycle
   *[other] cycles
}, and really did on { $really }.
speed_up_would_be_on_time_at_most = It would have met its deadline of { $due } on up to { $replayed } of { $cycles } { $cycles ->
    [one] cycle
   *[other] cycles
}, and really did on { $really }.
speed_up_no_deadline = No deadline covers just the target's tasks, so there is no share on time.
speed_up_idle_run_time = “{ $tasks }” matches no task that the target is known to depend on.
speed_up_idle_start = “{ $tasks }” matches no task with a timed start that the target is known to depend on.
speed_up_change_faster = { $tasks } runs { $percent }% shorter.
speed_up_change_slower = { $tasks } runs { $percent }% longer.
speed_up_change_earlier = The timed start of { $tasks } is { $by } earlier.
speed_up_change_later = The timed start of { $tasks } is { $by } later.
speed_up_latest_cycles = Only the latest { $shown } of { $cycles } cycles are shown.

## Its chart and table

speed_up_chart = The target's end
speed_up_chart_description = The target's end on each cycle, as it was and as the replay gives it
speed_up_chart_offsets = Times count from each cycle's instant.
speed_up_key_real = real end
speed_up_key_replayed = replayed end
speed_up_key_missed = replayed end after the deadline
speed_up_tip_due = Due
speed_up_tip_hint = Click to see this cycle on the timeline.
speed_up_cycles_table = Cycle by cycle
speed_up_column_cycle = Cycle
speed_up_column_ended = Ended
speed_up_column_replayed = Replayed
speed_up_column_change = Change
speed_up_column_margin = Margin
speed_up_column_replayed_margin = Replayed margin
