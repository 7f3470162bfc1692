### Dispatch: the audit of a terminal's dispatch table against T/CPHA 19-2023.

## The standard's terms. A translation into Chinese uses the standard's own.

dispatch_class_control = control
dispatch_class_decision = decision
dispatch_class_planning = planning
dispatch_class_other = other

dispatch_type_high_concurrency = high-concurrency
dispatch_type_compute_intensive = compute-intensive
dispatch_type_other = other
# These two name several servers. They stand alone as a heading, and fill $servers in the verdict on load.
dispatch_servers_of_type = { $server_type } servers
dispatch_servers_of_unknown_type = servers of unknown type

dispatch_state_enabled = enabled
dispatch_state_maintenance = maintenance
dispatch_state_disabled = disabled

dispatch_level_notice = notice
dispatch_level_warning = warning
dispatch_level_alarm = alarm

## The view

dispatch_mode_audit = Audit
dispatch_mode_simulator = Simulator
# A list of lengths follows, such as “1 s”.
dispatch_throughput_unit = Throughput is taken over each
dispatch_needs_table = These files hold no dispatch table. It has a row for each task, with columns such as id, class, server, received, assigned, responded and ended. The simulator works without one.
dispatch_error_no_table = These files hold no dispatch table. It has columns such as id, class, server, received, assigned, responded and ended.
dispatch_error_nothing_passes = No task passes the filters.
dispatch_period = { $length } from { $start } { $zone }

## The sentence at the top. $total is the number of principles.

dispatch_all_kept = All { $total } principles were kept.
# This follows dispatch_got_no_server.
dispatch_all_kept_for_the_rest = The { $total } principles were kept only for the other tasks.
dispatch_got_no_server = { $failed } of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} ({ $share }) got no server.
# In these four, $count is at least 2. In the last three, “them” is the tasks that the sentence before has counted.
dispatch_late_on_server = Of the { $late } tasks over their response limit, { $count } were sent to { $server }.
dispatch_blame_server = { $count } of them were sent to { $server }.
dispatch_failed_on_server = For { $count } of them, it was the assignment to { $server } that failed.
dispatch_blame_class = { $count } of them are of the class { $class }.
dispatch_nothing_to_judge = There is no task to judge. Add the dispatch table.
dispatch_none_broken = No principle was broken, and { $unknown } of the { $total } cannot be judged.
dispatch_some_broken = { $broken ->
    [one] { $broken } of the { $total } principles was not kept.
   *[other] { $broken } of the { $total } principles were not kept.
}
dispatch_basis = Against T/CPHA 19-2023, as the manual reads it.

## Tiles

dispatch_tile_received = Tasks received
dispatch_tile_assignment_rate = Assignment rate
dispatch_tile_completion_rate = Completion rate
dispatch_tile_of_received = of those received
dispatch_tile_over_limit = Over the response limit
dispatch_tile_slowest = the slowest took { $time }
dispatch_tile_unanswered = { $count } never got a response
dispatch_tile_alarms = Alarms
dispatch_tile_warnings = and { $count } { $count ->
    [one] warning
   *[other] warnings
}

## Verdicts

dispatch_verdicts = Verdicts
dispatch_principle_response = Response within the class’s limit
dispatch_principle_order = Priority order kept
dispatch_principle_server_type = Preferred type of server used
dispatch_principle_even_load = Load even among servers of a type
# These three say whether a principle was kept.
dispatch_kept = yes
dispatch_broken = no
dispatch_not_judged = cannot be judged
# A line in the terminal. $reason is one or more whole sentences.
dispatch_verdict_line = { $principle }: { $answer }. { $reason }

dispatch_response_not_judged = No task has both an assignment and a response.
dispatch_response_broken = { $breaches } of { $judged } { $judged ->
    [one] task
   *[other] tasks
} got their response too late.
dispatch_response_broken_or_unanswered = { $breaches } of { $judged } { $judged ->
    [one] task
   *[other] tasks
} got no response in time.
dispatch_response_unanswered = { $count } { $count ->
    [one] task
   *[other] tasks
} never got a response at all.
dispatch_response_kept = Every response came in time, for { $judged } { $judged ->
    [one] task
   *[other] tasks
}.
dispatch_response_left_out = Left out: { $count } { $count ->
    [one] task
   *[other] tasks
} that had no server, or whose response is not recorded or was not yet due.

dispatch_order_not_judged = No task has both a priority and an assignment.
dispatch_order_broken = { $breaches } of { $judged } { $judged ->
    [one] task
   *[other] tasks
} went ahead of one whose turn it was.
dispatch_order_kept = No task went ahead of its turn, of { $judged }.

dispatch_server_type_needs_table = This needs a table of servers, with the columns server and type.
dispatch_server_type_not_judged = No task with a preferred type went to a server in the table of servers.
dispatch_server_type_broken = { $breaches } of { $judged } { $judged ->
    [one] task
   *[other] tasks
} with a preferred type went to another.
dispatch_server_type_kept = Every task with a preferred type got it: { $judged } in all.
dispatch_server_type_left_out = Left out: { $count } { $count ->
    [one] task
   *[other] tasks
} on servers that the table of servers lacks.

dispatch_load_not_judged = No type has two servers that ran anything.
# In these two, $count is at least 2, and $deviation is the standard deviation of the servers' busy times.
dispatch_load_even = Among { $count } { $servers }, the deviation is { $deviation }, or { $share } of the mean.
dispatch_load_uneven = Among { $count } { $servers }, the deviation is { $deviation }, or { $share } of the mean, and { $busiest } had the most.
dispatch_load_types_unknown = Servers that no table of servers lists may really be of different types.
dispatch_load_unanswered = A task that is never answered adds no busy time, so a server that hangs makes the others look overloaded.

## The tasks behind a verdict. “It” is the task.

dispatch_breaches_summary = The { $count } { $count ->
    [one] task
   *[other] tasks
} behind it
dispatch_breaches = Tasks behind the verdict
dispatch_breaches_cut = These are the worst { $count }. “runlens dispatch --breaches” lists all.
dispatch_column_id = Id
dispatch_column_content = Content
dispatch_column_server = Server
dispatch_column_received = Received
dispatch_column_what_happened = What happened

dispatch_breach_late_response = Its response took { $took }, against a limit of { $limit }.
dispatch_breach_no_response = It had no response after { $waited }, against a limit of { $limit }.
# $other is the id of another task.
dispatch_breach_went_ahead = With priority { $priority }, it went ahead of { $other }, which has priority { $other_priority } and had waited { $waited }.
dispatch_breach_went_ahead_of_unnamed = With priority { $priority }, it went ahead of a task, which has priority { $other_priority } and had waited { $waited }.
dispatch_breach_wrong_type = It prefers a server of the type { $preferred }, and got one of the type { $used }.
dispatch_breach_on_busiest = It ran for { $run_time } on the busiest server of its type.

## Statistics

dispatch_statistics = Statistics
dispatch_statistics_note = Mean ± deviation, and below them the least and the most.
dispatch_statistics_server_note = A server’s completion rate is of the tasks assigned to it.
dispatch_statistics_cut = { $count ->
    [one] { $count } more module or server is on the command line.
   *[other] { $count } more modules and servers are on the command line.
}
dispatch_statistics_only_means = These are means. CSV and JSON also have the least, the most and the deviation.
dispatch_overall = Overall
dispatch_by_class = By class
dispatch_by_module = By module
dispatch_by_server = By server
dispatch_column_tasks = Tasks
dispatch_column_assigned = Assigned
dispatch_column_complete = Complete
dispatch_column_over_limit = Over limit
dispatch_column_unanswered = Unanswered
dispatch_column_assign_failed = Assign-failed
dispatch_column_response = Response
dispatch_column_processing = Processing
dispatch_column_dwell = Dwell
dispatch_column_efficiency = Efficiency
dispatch_column_throughput = Throughput
dispatch_mean_and_deviation = { $mean } ± { $deviation }
dispatch_range = { $least } to { $most }

## Response times

dispatch_responses = Response time against each limit
dispatch_responses_note = How many tasks took so long from assignment to response.
dispatch_responses_over = { $over } of { $total } over { $limit }
dispatch_responses_description = Response times of the class { $class }: { $over } of { $total } over { $limit }
dispatch_responses_limit = limit
# The axis's label for the last bar, and that bar's tooltip.
dispatch_responses_and_more = { $time }+
dispatch_responses_tip_over = Over { $time }
# The same for the bar of the tasks that never got a response. The label has room for about six letters.
dispatch_responses_never = never
dispatch_responses_tip_never = Never answered

## The flow of tasks

dispatch_throughput = Throughput
dispatch_throughput_note = Bytes of the tasks that completed.
dispatch_throughput_description = Throughput over time.
dispatch_waiting = Waiting tasks
dispatch_waiting_note = The most that waited for a server at once.
dispatch_waiting_description = Waiting tasks over time.
dispatch_waiting_tip = Waiting at once

## Load

dispatch_loads = Load per server
# These two follow a heading such as “high-concurrency servers”, and say what the bars measure.
dispatch_loads_busy_time = busy time.
dispatch_loads_busy_time_per_core = busy time per core.
dispatch_loads_description = The load of each server of this type

## Servers and alarms

dispatch_health = Servers and alarms
dispatch_health_counts = { $alarms } { $alarms ->
    [one] alarm
   *[other] alarms
}, { $warnings } { $warnings ->
    [one] warning
   *[other] warnings
} and { $notices } { $notices ->
    [one] notice
   *[other] notices
}.
dispatch_health_none_failed = No assignment failed.
dispatch_health_failed = { $alarms } { $alarms ->
    [one] alarm
   *[other] alarms
} for failed assignments.
dispatch_health_no_samples = There are no samples of the servers.
# “Them” is the samples.
dispatch_health_add_samples = A table with the columns time, server, cpu, gpu, memory and network would add them.
dispatch_health_cut = The { $shown } most troubled of { $total } servers are shown.
dispatch_health_description = Each server’s state over time. The table below has its alarms.
dispatch_health_tip_state = State
dispatch_health_tip_from = From about
dispatch_health_tip_moment = { $moment } { $zone }
dispatch_health_tip_for = For about

dispatch_alarms = Alarms
dispatch_alarms_cut = These are the gravest { $shown } of { $total }.
dispatch_column_time = Time
dispatch_column_level = Level
dispatch_column_task = Task

# In these two, “it” is the server.
dispatch_alarm_disabled = It stopped answering, and is disabled.
dispatch_alarm_enabled = It answers again, and is enabled.
dispatch_alarm_cpu = CPU load is { $value }%, against a threshold of { $threshold }%.
dispatch_alarm_gpu = GPU load is { $value }%, against a threshold of { $threshold }%.
dispatch_alarm_memory = Memory use is { $value }%, against a threshold of { $threshold }%.
dispatch_alarm_network = Network traffic is { $value } Mbit/s, against a threshold of { $threshold } Mbit/s.
# $content is a kind of work, such as “yard plan”, or else a class.
dispatch_alarm_not_assigned = A task of { $content } could not be assigned.
dispatch_alarm_no_server = A task of { $content } found no server.
# $source is the machine that sent the task.
dispatch_alarm_source = Its source is { $source }.
