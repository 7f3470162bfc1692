### Plan

## Strategies, each with its rule

plan_round_robin = Round robin
plan_round_robin_rule = Each worker takes a task in turn.
plan_least_loaded = Least loaded
plan_least_loaded_rule = The work-order rule: in order, to the worker with the least so far.
plan_longest_first = Longest first
# It stands just after the rule of least loaded.
plan_longest_first_rule = The same, from the longest task to the shortest.
plan_best = Best split
plan_best_rule = The shortest makespan that a search finds.
plan_qos = Multi-QoS
plan_qos_rule = By priority and size, each to the machine with the greatest utility.
plan_greedy = Plain greedy
plan_greedy_rule = By size, each to the machine on which it ends soonest.

## Settings

plan_mode_workers = Equal workers
plan_mode_machines = Machines and needs
plan_settings = Settings
plan_field_strategy = Strategy
plan_field_workers = Workers
plan_switch_serial = No parallel work
plan_switch_from_log = Plan with the measured run times
plan_switch_fit = Fit to the measured durations
plan_switch_fill_gaps = Fill idle gaps
plan_setting_workers = { $workers } { $workers ->
    [one] worker
   *[other] workers
}
plan_setting_serial = no parallel work
plan_setting_from_log = the measured run times
plan_setting_fit = weights fitted to the measured durations
plan_setting_fill_gaps = idle gaps filled
plan_setting_weight = a weight of { $weight } for { $name }
plan_cost_weights = Cost weights
# It stands before the five fields that follow, which are what a work order counts.
plan_cost_weights_lead = Cost of each
plan_weight_headers = headers
plan_weight_components = components
plan_weight_sequences = sequences
plan_weight_resources = resources
plan_weight_tools = tools
plan_utility_weights = Utility weights
# It stands before a field for each of the three needs, and one for plan_weight_priority.
plan_utility_weights_lead = Weight of
plan_weight_priority = priority

## Equal workers: the verdict

plan_gives_time = { $strategy } gives { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} on { $workers } { $workers ->
    [one] worker
   *[other] workers
} a makespan of { $makespan }.
# The makespan is a sum of costs, which have no unit.
plan_gives_cost = { $strategy } gives { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} on { $workers } { $workers ->
    [one] worker
   *[other] workers
} a makespan of { $makespan } in cost.
plan_saving_impossible = No split can do better.
plan_saving_found = The best split saves { $amount } more.
plan_saving_at_most = It is not proved the best: another split could save up to { $amount }.
plan_saving_negligible = No split can save more than { $share } of that.
plan_lower_bound = The lower bound is { $bound }.
plan_workers_serial = Parallel work is switched off.
plan_workers_of_log = The log names { $workers } { $workers ->
    [one] resource
   *[other] resources
}.
plan_workers_by_rule = The work-order rule gives { $workers } { $workers ->
    [one] instance
   *[other] instances
} to { $rows } { $rows ->
    [one] row
   *[other] rows
}.

## The table of strategies

plan_strategies_panel = Strategies
plan_strategies_table = Strategies side by side
plan_column_strategy = Strategy
plan_column_makespan = Makespan
plan_column_standing = Standing
plan_column_deviation = Deviation
plan_column_imbalance = Imbalance
plan_column_measured_makespan = Makespan at the measured durations
plan_column_utility = Utility
plan_column_unsatisfied = Tasks with an unmet need
plan_column_mean_completion = Mean completion
plan_column_load_deviation = Load deviation
plan_standing_optimal = optimal
plan_standing_over_optimum = { $excess } over the optimum
plan_standing_over_bound = { $excess } over the lower bound

## Equal workers: the charts

plan_workers_description = Each worker’s tasks. The table above has the figures.
plan_curve = Makespan against workers
plan_curve_note = More than { $workers } { $workers ->
    [one] worker
   *[other] workers
} cannot help: the best split is then as short as the longest task, at { $longest }.
plan_curve_description = Makespan against the number of workers
plan_estimates = Measured against estimated
plan_estimates_rate = A cost of 1 stands for about { $time }.
plan_estimates_misses = Over { $rows } { $rows ->
    [one] row
   *[other] rows
}, the estimate misses by { $mean } on average, and most for { $worst_task }, by { $worst }.
plan_estimates_description = Each row’s measured duration against its estimate

## What a plan leaves out

plan_caveat_log_not_planned = The list of work is planned, and not the log beside it.
plan_caveat_filters_unused = Of the filters, only that on names holds for a list.
plan_caveat_weights_unused = The weights have no effect, since the costs do not come from counts.
plan_caveat_workers_unused = The number of workers has no effect on machines.
plan_caveat_not_all_measured = The costs are planned, since not every row has a measured duration.
plan_caveat_workflow_is_no_batch = This is no batch: a workflow’s tasks wait for each other and for the clock, so no split of them could really run. Speed up says what would make a cycle end sooner. The figures here pretend that all work is ready at once.
plan_caveat_cycles_are_no_batch = This is no batch: the same tasks come again in each cycle, so choose one cycle to plan it. The figures here pretend that all work is ready at once.
plan_caveat_no_dependencies = A plan of a log leaves out dependencies and arrival times: all work is ready at the start, and takes as long on any worker.
plan_caveat_unfinished_work = Failed attempts count as work, and an attempt that is still running counts what it has run.
plan_caveat_shared_resources = Resources really ran several attempts at once. Here a worker runs one at a time, which can take longer.
plan_caveat_wide_jobs_split = A job on several nodes is a piece for each, and the pieces need not run together.
plan_caveat_wide_jobs_whole = A job on several nodes takes only one worker.

## Machines: the verdict. $needed and $pool are speeds in MIPS.

plan_qos_verdict = { $strategy } meets every need of { $satisfied } of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, for a utility of { $utility } out of { $max_utility }.
plan_capacity_no_deadline = No deadline asks for any speed. The pool of { $machines } { $machines ->
    [one] machine
   *[other] machines
} has { $pool } MIPS.
plan_capacity_enough = The deadlines need at least { $needed } MIPS. The pool of { $machines } { $machines ->
    [one] machine
   *[other] machines
} has { $pool }, and it takes at least { $fewest } of them to reach that.
plan_capacity_short = The deadlines need at least { $needed } MIPS. The pool of { $machines } { $machines ->
    [one] machine
   *[other] machines
} has only { $pool }, so some must be missed.
plan_gaps_would_help = A machine runs its tasks in the order in which they were placed, so it stands idle until a late one is submitted, while others wait. Filling such gaps meets every need of { $count } more { $count ->
    [one] task
   *[other] tasks
}.
plan_gaps_fill = Fill the gaps
plan_machines_description = Each machine’s tasks. The table above has the figures.
# It follows a refusal, such as plan_error_no_machines.
plan_add_lists = Drop such a file here, or use the buttons above.

## Machines: unmet needs. $need, $first and $second are each one of the first three entries.

plan_need_time = time
plan_need_reliability = reliability
plan_need_security = security
plan_lacks_one = It lacks { $need }.
plan_lacks_two = It lacks { $first } and { $second }.
plan_lacks_all = It lacks time and reliability and security.
plan_unmet = Unmet needs
plan_unmet_note = How many tasks lack each under { $strategy }.
plan_column_need = Need
plan_column_of_priority = Priority { $priority }
# The title of the tasks whose needs go unmet, beside plan_unmet.
plan_shortfalls = For whom
plan_shortfalls_region = Tasks with an unmet need
plan_shortfalls_note = Priority 3 is the highest.
plan_shortfalls_strategy = The strategy is { $strategy }.
plan_shortfalls_cut = These are the first { $shown } of { $total }, and the CSV has all.
plan_column_task = Task
plan_column_priority = Priority
plan_column_machine = Machine
plan_column_lacks = What it lacks
plan_ends_late = Ends { $by } late.
# “Its” is the late task's. $until counts from zero.
plan_held_up = Its machine had room earlier, but waits for “{ $task }”, which was placed first and starts at { $until }.
plan_level_too_low = Needs { $need } { $needed } and gets { $offered }.
plan_level_beyond_pool = Needs { $need } { $needed }, which no machine has, and gets { $offered }.

## Editing machines and tasks

plan_by_hand = Plan without a file
# On the empty page, it stands before the buttons that open the two editors.
plan_by_hand_lead = Or plan without a file:
plan_editor_machines = Machines
plan_editor_tasks = Tasks
plan_editor_open_machines = { $count ->
    [0] Enter machines
    [one] Edit { $count } machine
   *[other] Edit { $count } machines
}
plan_editor_open_tasks = { $count ->
    [0] Enter tasks
    [one] Edit { $count } task
   *[other] Edit { $count } tasks
}
plan_editor_too_long = A table of more than { $limit } rows cannot be edited here. Edit its file, and drop that again.
plan_editor_machines_hint = Speed is in MIPS, reliability from 0 to 1, and security from 1 to 4.
plan_editor_tasks_hint = Size is in million instructions, and times in seconds. Priority 3 is the highest. An empty weight is the plan’s.
plan_editor_rows = Rows
plan_editor_line = Line
# $column is the column's name in the file, such as “mips”.
plan_editor_cell = { $column } on line { $line }
plan_editor_remove = Remove line { $line }
plan_editor_add = Add a row
plan_editor_undo = Undo all edits
plan_editor_save = Plan with these
# These two are the names that new rows get.
plan_editor_new_machine = Machine { $number }
plan_editor_new_task = Task { $number }

## The paper's experiment

plan_experiment = The paper’s experiment
plan_experiment_with_seed = The paper’s experiment, with seed { $seed }
plan_experiment_about = Wang and Liu give 1,000 to 10,000 random tasks to 100 random machines, and say that their method wins on every measure. This runs our reading of it, with the weights above. It does not use your data.
plan_experiment_run = Run the experiment
plan_experiment_next_seed = Try the next seed
plan_metric_utility = Total utility
plan_metric_mean_completion = Mean completion time
plan_metric_makespan = Makespan
plan_metric_deviation = Load deviation

## How Multi-QoS fares. The sentence on plain greedy comes first, and the one on round robin follows it.
## $least and $greatest are ratios of Multi-QoS's figure to its rival's.

plan_experiment_tie = { $rival ->
    [greedy] Multi-QoS ties with plain greedy.
   *[round-robin] It ties with round robin.
}
plan_experiment_win = { $rival ->
    [greedy] Multi-QoS beats plain greedy, at { $least } to { $greatest } times its figure.
   *[round-robin] It beats round robin, at { $least } to { $greatest } times its figure.
}
plan_experiment_loss = { $rival ->
    [greedy] Multi-QoS loses to plain greedy, at { $least } to { $greatest } times its figure.
   *[round-robin] It loses to round robin, at { $least } to { $greatest } times its figure.
}
# A size is a number of tasks.
plan_experiment_some_wins = { $rival ->
    [greedy] Multi-QoS beats plain greedy at { $wins } of { $rounds } sizes, at { $least } to { $greatest } times its figure.
   *[round-robin] It beats round robin at { $wins } of { $rounds } sizes, at { $least } to { $greatest } times its figure.
}

## The command line

plan_assignments = Assignments
plan_on_workers_optimal = On { $count } { $count ->
    [one] worker
   *[other] workers
}, the makespan is { $makespan }, which is optimal.
plan_on_workers = On { $count } { $count ->
    [one] worker
   *[other] workers
}, the makespan is { $makespan }, which is { $excess } over the lower bound.
plan_on_machines_optimal = On { $count } { $count ->
    [one] machine
   *[other] machines
}, the makespan is { $makespan }, which is optimal.
plan_on_machines = On { $count } { $count ->
    [one] machine
   *[other] machines
}, the makespan is { $makespan }, which is { $excess } over the lower bound.
plan_utility_and_completion = The utility is { $utility }, and the mean completion time { $completion }.

## Why there is no plan. The columns task, size, machine and mips keep their English names.

plan_error_no_work = There is no work for equal workers. It comes from a log, or from a table with the column task and a cost, a duration or work-order counts. Tasks with a size are planned on machines.
plan_error_no_task_passes = No task passes the filters.
plan_error_mixed_units = The lists measure work in different ways, as with “{ $one }” and “{ $other }”. Costs, durations and counts cannot be mixed.
plan_error_too_few_rows_to_fit = The weights cannot be fitted. That takes at least { $needed } { $needed ->
    [one] row
   *[other] rows
} with work-order counts and a measured duration, and there { $found ->
    [one] is { $found }
   *[other] are { $found }
}.
plan_error_too_many_tasks = There are more tasks than a plan’s limit of { $limit }. Choose fewer.
plan_error_too_many_attempts = There are more attempts than a plan’s limit of { $limit }. Choose fewer.
plan_error_too_many_attempts_on_nodes = There are more attempts, counted once on each of their nodes, than a plan’s limit of { $limit }. Choose fewer.
plan_error_no_machines = There are no machines. They come from a table with the columns machine and mips.
plan_error_no_tasks_for_machines = There are no tasks for the machines. They come from a table with the columns task and size.
plan_error_repeated_machine = Two files have a machine called “{ $name }”.
plan_error_pool_too_large = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} on { $machines } { $machines ->
    [one] machine
   *[other] machines
} are past the limit of { $max_tasks } tasks, or of { $max_pairs } pairs of a task and a machine.

## What an option or a field expects. Each is the end of a longer sentence.

plan_expected_strategy = expected one of { $keys }
plan_expected_workers = expected a whole number of workers from 1 to { $limit }
plan_expected_weight = expected a weight from 0 to a million
plan_expected_weights = expected { $count } numbers with commas between
