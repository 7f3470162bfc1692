### The panel of the run that is selected in Timeline. “It” is that run, or its task.

## The heading and the buttons

run_panel = Selected run
run_close = Close
# $name is a task’s path, a user or a process.
run_on_server = { $name } on { $server }
# $situation is a badge.
run_cycle_and_situation = { $cycle } · Situation: { $situation }
run_cycle_inferred = { $cycle } (inferred from its starts)
run_cycle_unscheduled = { $cycle } (outside the schedule)
run_did_not_run = It did not run on this cycle.
run_not_yet = It had not run yet when the log ended.
run_not_scheduled = It is not due on this cycle.
run_left_out = This extract leaves out its run on this cycle.
run_open_history = Open its history
run_zoom = Zoom to it
run_times_in_zone = Times are in { $zone }.

## The run against the usual

run_started_as_usual = Started at its usual time.
run_started_later = Started { $by } later than usual.
run_started_earlier = Started { $by } earlier than usual.
run_against_median = Ran { $run_time }, against a median of { $median }.
# One of these three follows a later start or a longer run.
run_stands_out = That stands out.
run_does_not_stand_out = That does not stand out.
run_too_few_runs = There are too few runs to say whether that stands out.
run_shifted = A lasting change began on { $date }, when its run time went from { $before } to { $after }.
run_drifted = Its run time has grown steadily since { $date }, from { $before } to { $after }.
run_change_unknown = This extract leaves out the runs that would show whether that is a lasting change.
run_forced_as_usual = Was forced complete at its usual end.
run_forced_later = Was forced complete { $by } after its usual end.
run_forced_earlier = Was forced complete { $by } before its usual end.
run_ended_as_usual = Ended at its usual time.
run_ended_later = Ended { $by } later than usual.
run_ended_earlier = Ended { $by } earlier than usual.
run_last_attempt_as_usual = Its last attempt began at its usual time.
run_last_attempt_later = Its last attempt began { $by } later than usual.
run_last_attempt_earlier = Its last attempt began { $by } earlier than usual.

## The parts of its delay. $task is a link.

run_parts = Parts of the delay
run_column_cause = Cause
run_column_delay = Delay
run_part_submitted_late = { $task } was submitted late
run_part_submitted_early = { $task } was submitted early
# A task is released when the scheduler submits it, after what it waits for is done.
run_part_released_late = { $task } was released late
run_part_released_early = { $task } was released early
run_part_retries = { $task } lost time to failed attempts
run_part_queued_longer = { $task } queued longer
run_part_queued_less = { $task } queued less
run_part_ran_longer = { $task } ran longer
run_part_ran_shorter = { $task } ran shorter
run_part_forced = { $task } was forced complete
run_part_remainder = All else
run_parts_total = In all

## Its critical path. $task is a link, and $tasks is two or more.

run_path_from_triggers = It waited for { $task } on a critical path of { $tasks } tasks, from the suite’s triggers.
run_path_inferred = It waited for { $task } on a critical path of { $tasks } tasks, inferred from the times.
run_long_path_from_triggers =
    It waited for { $task } on a critical path of at least { $tasks } tasks, from the suite’s triggers.
run_long_path_inferred =
    It waited for { $task } on a critical path of at least { $tasks } tasks, inferred from the times.
# suite.def is the name of a file.
run_add_definition = Add suite.def to use its triggers.

## One attempt

run_attempt = Attempt { $number }
run_fact_submitted = Submitted
run_fact_started = Started
run_fact_ended = Ended
run_fact_waited = Waited
# A job is held until it is eligible to start, and queued from then on.
run_fact_queued = Queued
run_fact_ran = Ran
run_fact_job = Job
run_fact_nodes = Ran on
run_fact_reason = Reason
run_of_limit = { $run_time } of the { $limit } allowed
# The core time is its cores times its run time.
run_of_core_time = { $cpu_time }, { $share } of its core time
run_of_requested_memory = { $peak }, { $share } of the { $requested } requested
run_unnamed_nodes = { $count } { $count ->
    [one] node
   *[other] nodes
}
# $hostlist is a list of nodes in Slurm’s notation.
run_many_nodes = { $count } in all: { $hostlist }

## What an ecFlow job reported as it ran. $text is its name, and its value if it has one.

run_mark_event = event { $text }
run_mark_meter = meter { $text }
run_mark_label = label { $text }
run_earlier_marks = { $count } earlier
