### Balance

## The verdict. $name is the busiest resource, $busy its busy time, and $mean that of all resources.

balance_nothing_ran = Nothing ran in this window.
balance_one_resource = All of the work ran on { $name }, which was busy for { $busy }.
balance_even = The work was spread evenly. The busiest, { $name }, ran for { $busy }, against a mean of { $mean }.
balance_straggler = { $name } kept the batch waiting: it was busy for { $busy }, against a mean of { $mean }, and ended { $lag } after all others.
balance_busiest = { $name } had the most to do: { $busy }, against a mean of { $mean }.
balance_busiest_not_last = { $name } had the most to do: { $busy }, against a mean of { $mean }. The last to end was { $last }.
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
balance_tile_makespan = Makespan
balance_tile_makespan_note = from the first start to the last end
balance_tile_mean = Mean load
balance_tile_deviation = Deviation
balance_tile_deviation_note = of the loads
balance_tile_imbalance = Imbalance
balance_tile_imbalance_note = the busiest over the mean
balance_tile_idle = Idle
balance_tile_idle_note = of the resources’ time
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
balance_lanes_note = From { $start } { $zone }. Each lane’s figure is its busy time.
balance_lanes_description = Each resource’s attempts. The table below has its figures.

## The same work under another strategy

balance_replay = Replayed
balance_replay_panel = Replay
# It follows the choice of a strategy. $field is where the number of workers is typed.
balance_replay_on_workers = on { $field } workers
balance_replay_description = The same attempts, as the strategy would spread them
# These three compare the replay's end with the real one.
balance_replay_same = As long as it really took.
balance_replay_sooner = { $by } sooner.
balance_replay_later = { $by } later.

## The chart of loads

balance_loads = Load per resource
balance_loads_note = Busy time, with the resources ranked from the busiest down.
balance_loads_description = Busy time of each resource, against a perfect split
balance_loads_key_range = from the least to the most in a column
balance_loads_tip_busy = Busy
balance_loads_tip_range = { $least } to { $most }
balance_loads_tip_mean = Perfect split
balance_loads_tip_rank = Place
balance_loads_tip_rank_of = { $rank } of { $total }
balance_loads_tip_hint = Select to show its lane

## The table

balance_table = Resources
balance_column_resource = Resource
balance_column_attempts = Attempts
balance_column_busy = Busy
balance_column_utilisation = Utilisation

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
balance_hours_tip = { $from } to { $to }
balance_hours_tip_run_time = Run time
balance_hours_tip_share = Share

## The command line

balance_command_figures = The makespan is { $makespan }, the deviation { $deviation }, the imbalance { $imbalance }, and the idle share { $idle }.
balance_command_makespan = The makespan is { $makespan }.
balance_command_no_resources = No attempt names a node or an instance. Add Slurm’s sacct output with NodeList, or a table with a resource column.
