### The simulator of a terminal's dispatcher.

## Refusals, and notes on the command line. “replay” and “assign-failed” are words in files, and are not translated.

simulator_error_too_many_to_replay = replay: the log has more tasks than the limit of { $limit }.
simulator_error_nothing_to_replay = replay: is true, and no log is loaded in which a task ran.
simulator_error_nothing_passes = No task of this simulation passes the filters.
simulator_error_no_scenario = These files hold no scenario, and no dispatch table to make one of.
simulator_note_replays_table = With no scenario, the dispatch table is replayed on its own servers, with the usual settings.
simulator_note_log_unused = The log is not used, since the scenario’s replay is false.
simulator_note_assign_failed = Alarm: { $count } { $count ->
    [one] task
   *[other] tasks
} ended as assign-failed.

## The tables that a simulation writes

simulator_table_tasks = Simulated tasks
simulator_table_servers = Simulated servers
simulator_table_samples = Simulated samples

## The scenario's form

simulator_scenario = Scenario
simulator_save = Save it as a file
simulator_undo = Undo all edits
simulator_showing_last_valid = Below is the last scenario that could be run.

# In these three, $list is the key of the form's table that the row is in.
simulator_field_in_row = { $list ->
    [servers] { $field }, row { $row } of servers
    [downtimes] { $field }, row { $row } of downtimes
   *[work] { $field }, row { $row } of work
}
simulator_remove_row = { $list ->
    [servers] Remove row { $row } of servers
    [downtimes] Remove row { $row } of downtimes
   *[work] Remove row { $row } of work
}
simulator_add_row = { $list ->
    [servers] Add to servers
    [downtimes] Add to downtimes
   *[work] Add to work
}

simulator_settings = Settings
simulator_field_longest_dwell = Longest dwell (ms)
simulator_field_longest_response = Longest response (ms)
simulator_field_most_reassignments = Most reassignments
simulator_field_silence = Disable after (ms)
simulator_field_tolerance = Share that may miss
simulator_field_seed = Seed
simulator_field_replay = Replay the loaded log

simulator_servers = Servers
simulator_field_address = Address
simulator_field_port = Port
simulator_field_type = Type
simulator_field_cores = Cores
simulator_field_gpus = GPUs
simulator_field_memory_gb = Memory (GB)
simulator_field_contents = Only these contents
simulator_field_queue = Places to wait
simulator_field_latency = Latency (ms)
simulator_field_refusal_rate = Share refused
simulator_field_registers_at = Registers at (s)
simulator_field_deregisters_at = Deregisters at (s)

simulator_downtimes = Downtimes
simulator_field_server = Server
simulator_field_kind = Kind
simulator_field_from = From (s)
simulator_field_to = To (s)
simulator_downtime_outage = outage
simulator_downtime_maintenance = maintenance

simulator_period = Period
simulator_field_start = Start
simulator_field_duration = Duration (s)
simulator_field_peak_from = Peak from (s)
simulator_field_peak_to = Peak to (s)
simulator_field_peak_factor = Times the work at the peak

simulator_work = Work
simulator_field_content = Content
simulator_field_class = Class
simulator_field_priority = Priority
simulator_field_module = Module
simulator_field_source = Source
simulator_field_per_second = Tasks a second
simulator_field_run = Mean run (ms)
simulator_field_fixed = Always as long
simulator_field_bytes = Bytes
simulator_field_memory_mb = Memory (MB)
simulator_field_gpu = Needs a GPU
simulator_field_failure_rate = Share that fails

## An outage at the peak. $from and $to count seconds from the start.

simulator_outage = What if a server goes down at the peak?
simulator_peak = The most work arrives from second { $from } to second { $to }.
simulator_outage_server = Server to take down
simulator_take_down = Take it down
simulator_bring_back = Bring all back
simulator_downtimes_effect = Before and after
simulator_without_downtimes = All up
simulator_with_downtimes = With downtime
simulator_got_no_server = Got no server
simulator_slowest_response = Slowest response
simulator_no_downtime = In this scenario, no server goes down.
simulator_down_between = { $server } is down from second { $from } to { $to }.
simulator_down_from = { $server } is down from second { $from } on.
simulator_maintenance_between = { $server } is in maintenance from second { $from } to { $to }.
simulator_maintenance_from = { $server } is in maintenance from second { $from } on.
simulator_more_downtimes = { $count ->
    [one] There is { $count } more downtime.
   *[other] There are { $count } more downtimes.
}

## The fewest servers. $allowed is the percentage of tasks that may miss their limit.

simulator_fewest = How few servers still meet the limits?
simulator_fewest_note = A task misses its limit if its response is late, or it gets no server. Servers are taken away one by one.
simulator_fewest_find = Find the fewest
simulator_fewest_adopt = Simulate with those
simulator_fewest_description = The share of tasks that miss their limit, against the number of servers
simulator_fewest_too_few = Even with { $servers } { $servers ->
    [one] server
   *[other] servers
}, { $missed } of the tasks miss their limit, and { $allowed } may. It takes more.
simulator_fewest_none_spare = No server can be spared, if { $allowed } of the tasks may miss their limit.
simulator_fewest_enough = { $needed } of the { $servers } servers { $needed ->
    [one] is
   *[other] are
} enough, if { $allowed } of the tasks may miss their limit.
# This follows one of the two above: with only $servers servers, $missed tasks would miss their limit.
simulator_fewest_one_fewer = With { $servers } { $servers ->
    [one] server
   *[other] servers
}, { $missed } of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} would.
simulator_fewest_with_downtimes = Every pool was tried with all of the scenario’s downtimes.

## The result, beside what really ran. In these entries, $side is one of the two names.

simulator_side_real = As it ran
simulator_side_simulated = Simulated
# The same names, as they follow a chart's title.
simulator_side_real_after_title = as it ran
simulator_side_simulated_after_title = simulated
simulator_title_with_side = { $title } { $side }
# This stands before the sentence that sums the verdicts up.
simulator_side_lead_in = { $side }.
simulator_side_verdicts = { $side }: verdicts
simulator_in_detail = The simulation in detail
