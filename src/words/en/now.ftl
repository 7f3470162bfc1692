### The present, at the top of Overview and on Timeline. A time has its date only if that is not today's.

# In these two, $time has its date.
now_title = Now: { $time } { $zone }
now_title_log_end = Where the log ends: { $time } { $zone }
now_clock_on_date = { $clock } on { $date }
now_panel = The present
now_nothing_open = No task is under way or has failed, and none is known to be due.
now_badge_quiet = quiet
now_quiet = The log has gone quiet: its last record was at { $time }, { $silence } ago. The work may have stopped, or only its log.

## What needs a person. Each of the first four may be followed by now_holds_up.

now_failed = { $task } failed at { $time }, and has not been retried.
now_overdue = { $task } is overdue: it would usually have been submitted at { $time }.
now_stuck_running = { $task } has been running since { $time }, which is far longer than usual.
now_stuck_submitted = { $task } has waited to start since { $time }, which is far longer than usual.
now_holds_up = It holds up { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}.
now_more_troubles = { $tasks } more { $tasks ->
    [one] task has failed, is overdue or is stuck
   *[other] tasks have failed, are overdue or are stuck
}.
# $states is a list of now_state_count.
now_unfinished = { $tasks } { $tasks ->
    [one] task is
   *[other] tasks are
} unfinished: { $states }.
now_state_count = { $count } { $state }

now_state_failed = failed
now_state_overdue = overdue
now_state_running = running
now_state_submitted = submitted
now_state_blocked = held up
now_state_waiting = waiting
now_state_stuck = stuck

## Expected ends. $subject is a path, now_on_cycle or now_the_rest. $range is now_range.

now_the_rest = The rest
now_on_cycle = { $name } of { $cycle }
now_range = { $earliest } to { $latest }
now_expected = { $subject } is expected to end at about { $end } ({ $range }){ $assumes ->
    [retried] , if what failed is retried now.
    [submitted] , if what is overdue is submitted now.
    [ends] , if what is stuck ends by itself.
   *[nothing] .
}
now_no_forecast = { $subject } has no forecast, which needs { $cycles } completed cycles of each task on its way.
now_partly_open = { $subject } has no forecast, since not all its tasks are expected on this cycle so far.
now_later_than_usual = That is { $delay } later than usual.
now_deadline_missed = It has missed its deadline of { $due }.
now_deadline_after = That is { $margin } after its deadline of { $due }.
now_deadline_close = Its deadline of { $due } lies within that range.
now_deadline_before = That is { $margin } before its deadline of { $due }.
now_deadline_unknown = Its deadline is { $due }.
now_badge_missed = missed
now_badge_at_risk = at risk
now_more_deadlines = { $count } more { $count ->
    [one] deadline is
   *[other] deadlines are
} open.
now_more_families = { $count } more { $count ->
    [one] family is
   *[other] families are
} unfinished. The task filter brings up any of them.

## The table

now_table = Unfinished tasks on { $time }
now_table_note = A range is meant to hold the real end nine times in ten.
now_column_task = Task
now_column_state = State
now_column_end = Expected end
now_column_range = Range
now_column_since = Since
now_column_cycle = Cycle
now_column_note = Note
now_held_up_by = Held up by { $task }{ $assumes ->
    [retried] , and expected if that is retried now.
    [submitted] , and expected if that is submitted now.
    [ends] , and expected unless that hangs.
   *[nothing] .
}
now_if_retried = Expected if it is retried now.
now_if_submitted = Expected if it is submitted now.
now_if_not_hung = Expected unless it hangs.
now_too_little_history = Too few cycles to forecast.

## Timeline

now_still_to_come = { $tasks } { $tasks ->
    [one] task is
   *[other] tasks are
} still to come.
now_marker = now { $clock }
now_marker_log_end = log ends { $clock }
now_marker_tip = Nothing is known after this
now_tip_time = Time
now_key_expected = expected
now_key_range = range of its end
now_tip_title = Expected: { $task }
now_tip_hint = Select for its details
now_tip_runs = Runs
now_tip_last = Last to end
now_tip_start = Starts about
now_tip_end = Ends about
now_tip_assumes = Assumes
now_assumes_retried = what failed is retried now
now_assumes_submitted = what is overdue is submitted now
now_assumes_not_hung = what is stuck ends by itself
# The subject of now_expected in the panel of a run, and in a line of `check`.
now_this_run = It
now_not_run_yet = It has not run yet.

## Choosing another moment. The words between two { $bold } are set in bold.

now_step_back = Step back in time
now_step_back_hint = See any moment as it was known then, with its forecast.
now_sample = Watch the delay of 25 October, against an example deadline
now_notice = { $bold }As known on { $time } { $zone }.{ $bold } Every view leaves out what came later.
now_notice_after_log = { $bold }Now is set to { $time } { $zone }.{ $bold } That is after the log’s end, so the log counts as quiet since.
now_field = Now
now_steps = Move now
now_earlier = { $span } earlier
now_later = { $span } later
now_back_to_end = Back to the log’s end
now_back_to_clock = Back to the present
now_nothing_yet = There was nothing to show by then.
now_data_set = { $data_set }, as known on { $time }
