### Balance

## The verdict. $name is the busiest resource, $load its load, and $mean that of all resources.

balance_nothing_ran = Nothing ran in this window.
balance_filtered = Only the work that passes the filter counts, so this is not how busy the resources were in all.
balance_chosen = { $name } had a load of { $load }, and ran something { $share } of the time.
balance_one_resource = All of the work ran on { $name }, which was busy for { $load }.
balance_one_node = All of the work ran on { $name }, which had a load of { $load }.
balance_even = The work was spread evenly. The busiest, { $name }, ran for { $load }, against a mean of { $mean }.
balance_even_cores = The work was spread evenly. The busiest, { $name }, had { $load }, against a mean of { $mean }.
balance_straggler = { $name } kept the batch waiting: it was busy for { $load }, against a mean of { $mean }, and ended { $lag } after all others.
balance_straggler_cores = { $name } kept the batch waiting: it had { $load }, against a mean of { $mean }, and ended { $lag } after all others.
balance_busiest = { $name } had the most to do: { $load }, against a mean of { $mean }.
balance_busiest_not_last = { $name } had the most to do: { $load }, against a mean of { $mean }. The last to end was { $last }.
# $names is one resource, or "n4 and 2 more".
balance_least = { $names } had the least: { $load }.
balance_least_nothing = { $names } ran nothing.
balance_core_hours = { $hours } core h
balance_share_of_cores = { $share } of its cores’ time

## What the figures are measured against. Slurm's command stays as it is.

balance_sizes_may_differ = Nodes may differ in size or in purpose, so uneven loads need not be a fault.
balance_idle_of_nodes = The files do not give each node’s cores, so a node counts as idle only while it has no job. For idle cores, add a list of all nodes, such as Slurm’s “scontrol show nodes” prints.
balance_sizes_differ = The nodes differ in size, so a load is the share of a node’s own cores.
balance_idle_of_cores = Idle time is measured against { $cores } listed { $cores ->
    [one] core
   *[other] cores
}, and includes any time in which a node was down.
balance_without_cores = { $count } { $count ->
    [one] attempt does not give its cores, and counts
   *[other] attempts do not give their cores, and count
} as one core on each node.

## The period, and what the export lacks

balance_period = From { $from } to { $to } { $zone }.
balance_period_with_gaps = The chosen days from { $from } to { $to } { $zone }.
balance_incomplete_left_out = The figures start at { $time } { $zone }, when the first job ended. Of the time before, the export seems to hold only the long jobs.
balance_incomplete_counted = Before { $time } { $zone }, when the first job ended, the export seems to hold only the long jobs. That time counts here, and looks more idle than it was.
balance_lacks_running = The export has no job that was still running, so its last hours may look more idle than they were.

## Why there is no replay

balance_arrived_over = The work arrived over { $span }. It was not one batch, so no other split of it is replayed.
balance_arrival_unknown = The files do not show that all of the work was ready at once, so no other split of it is replayed.
balance_nodes_shared = Nodes ran several jobs at once, which a split among workers cannot replay.
balance_open_queue = Replay the queue

## What does not count

balance_left_out_untimed = Left out: { $untimed } { $untimed ->
    [one] attempt
   *[other] attempts
} with no start or end.
balance_left_out_without_resource = Left out: { $without_resource } { $without_resource ->
    [one] attempt
   *[other] attempts
} with no resource.
balance_left_out_both = Left out: { $without_resource } { $without_resource ->
    [one] attempt
   *[other] attempts
} with no resource, and { $untimed } { $untimed ->
    [one] attempt
   *[other] attempts
} with no start or end.

## Tiles. A note is the small print under the figure.

balance_attempts = { $count } { $count ->
    [one] attempt
   *[other] attempts
}
balance_resources = { $count } { $count ->
    [one] resource
   *[other] resources
}
balance_nodes = { $count } { $count ->
    [one] node
   *[other] nodes
}
balance_tile_period = Period
balance_tile_load = Load
balance_tile_failed = Failed
balance_tile_failed_note = { $share } of the attempts
balance_tile_makespan = Makespan
balance_tile_makespan_note = from the first start to the last end
balance_tile_mean = Mean load
balance_tile_deviation = Deviation
balance_tile_deviation_note = of the loads
balance_tile_imbalance = Imbalance
balance_tile_imbalance_note = the busiest over the mean
balance_tile_idle = Idle
balance_tile_idle_note = of the resources’ time
balance_tile_idle_filtered = Free of this work
balance_tile_idle_nodes_note = of the nodes’ time
balance_tile_idle_cores_note = of the cores’ time
balance_tile_replay = Best replay
balance_tile_replay_note = on { $workers } { $workers ->
    [one] worker
   *[other] workers
}
balance_tile_run_time = Run time
balance_tile_running = Running at once
balance_tile_running_note = on average

## What each resource ran

balance_lanes = As it ran
balance_lanes_note = Each lane’s figure is its busy time.
balance_lanes_note_core_time = Each lane’s figure is its core time.
balance_lanes_note_share = Each lane’s figure is the share of its cores in use.
balance_lanes_description = Each resource’s attempts. The table of resources has its figures.

## The same work under another strategy

balance_replay = Replayed
balance_replay_panel = Replay
# It follows the choice of a strategy. $field is where the number of workers is typed.
balance_replay_on_workers = on { $field } workers
balance_replay_setting = { $strategy }, on { $workers } { $workers ->
    [one] worker
   *[other] workers
}.
balance_replay_description = The same attempts, as the strategy would spread them
# These three compare the replay's end with the real one.
balance_replay_same = As long as it really took.
balance_replay_sooner = { $by } sooner.
balance_replay_later = { $by } later.

## The chart of loads

balance_loads = Load per resource
balance_loads_note = Busy time, with the resources ranked from the busiest down.
balance_loads_note_core_time = Core time, with the nodes ranked from the busiest down.
balance_loads_note_share = The share of each node’s cores in use, from the busiest down.
balance_loads_description = The load of each resource, against the mean
balance_loads_key_mean = the mean
balance_loads_key_range = from the least to the most in a column
balance_loads_tip_busy = Load
balance_loads_tip_range = { $least } to { $most }
balance_loads_tip_mean = Mean
balance_loads_tip_rank = Place
balance_loads_tip_rank_of = { $rank } of { $total }
balance_loads_tip_hint = Select to show its lane
balance_loads_tip_hint_filter = Select to show it alone

## The table

balance_table = Resources
balance_column_resource = Resource
balance_column_attempts = Attempts
balance_column_busy = Busy
balance_column_utilisation = Utilisation
balance_column_core_time = Core time
balance_column_failed = Failed
balance_column_cores = Cores
balance_column_core_utilisation = Cores in use
balance_search = Find by name
balance_search_fits = { $count ->
    [0] None of { $total } fits the search.
    [one] 1 of { $total } fits the search.
   *[other] { $count } of { $total } fit the search.
}

## The heat map

balance_heat = Utilisation over time
balance_heat_note = Resources stand by name.
balance_heat_note_means = Resources stand by name, and a row is the mean of { $count }.
balance_heat_description = Heat map of when each resource was busy
balance_heat_key_idle = idle
balance_heat_key_half = busy half the time
balance_heat_key_full = busy throughout
# $first and $last are resources.
balance_heat_tip_several = { $first } to { $last }, the mean of { $count }
balance_heat_tip_utilisation = Utilisation
# These two give a cell's start and its length.
balance_heat_tip_start = From
balance_heat_tip_length = For
balance_heat_tip_time = { $time } { $zone }
balance_heat_tip_hint = Select to zoom in

## A log that names no resource. sacct, JobID and NodeList are Slurm's words, and stay as they are.

balance_advice_ecflow = ecFlow names no compute node. To see the nodes, add what Slurm’s sacct prints for the same days, with JobID and NodeList: its jobs join these attempts by their ids.
balance_advice = These files name no node or instance. To see those, add sacct output with NodeList, or choose the column “Ran on” in Sources.
balance_add_files = Add files
balance_open_plan = Replay in Plan
balance_busiest_family = { $family } takes the most run time, { $share } of it.
balance_busiest_hour = The busiest hour of the day is from { $hour }, with { $share }.
balance_by_suite = By suite
balance_by_family = By family
balance_by_group = By group
balance_by_task = By task
balance_ranking_note = Run time, with that of failed attempts.
balance_ranking_description = Run time of each, from the busiest down
balance_hours = By hour of the day
balance_hours_note = Run time in each hour, in { $zone }.
balance_hours_description = Run time in each hour of the day
balance_column_hour = From
balance_hours_tip = { $from } to { $to }
balance_hours_tip_run_time = Run time
balance_hours_tip_share = Share

## The command line

balance_command_figures = The makespan is { $makespan }, the deviation { $deviation }, the imbalance { $imbalance }, and the idle share { $idle }.
balance_command_makespan = The makespan is { $makespan }.
balance_command_no_resources = No attempt names a node or an instance. Add Slurm’s sacct output with NodeList, or a table with a resource column.
