### Usage of a cluster

view_usage = Usage
usage_field_metric = Figure
usage_field_key = By
usage_no_jobs = No job that passes the filters has started.
usage_no_jobs_in_files = No job in these files has started.

## The figures, each with a sentence that defines it

usage_jobs = Jobs
usage_jobs_definition = The jobs that started. One that was requeued counts each time.
usage_failed = Failed
usage_failed_definition = The jobs that started and failed. Cancelling is no failure.
usage_core_hours = Core hours
usage_core_hours_definition = Cores times run time.
usage_gpu_hours = GPU hours
usage_gpu_hours_definition = GPUs times run time.
usage_run_hours = Run hours
usage_run_hours_definition = Run time, however many cores a job had.
usage_mean_wait = Mean wait
usage_wait_definition = From submission to start, with any time for which the job was held.
usage_mean_queued = Mean queue time
usage_median_queued = Median queue time
usage_p90_queued = Queue time, 90th percentile
usage_queued_definition = From when a job was eligible to its start, or from submission where the files do not say.
usage_cpu_efficiency = CPU efficiency
usage_cpu_efficiency_definition = CPU time, against cores times run time.
usage_memory_efficiency = Memory efficiency
usage_memory_efficiency_definition = Peak memory, against the memory requested.
usage_time_efficiency = Time efficiency
usage_time_efficiency_definition = Run time, against the time limit.
usage_efficiency_basis = It counts the { $measured } of { $jobs } jobs that completed and have both.
usage_jobs_without_cores = { $jobs ->
    [one] One job is left out, since its cores are not known.
   *[other] { $jobs } jobs are left out, since their cores are not known.
}

## The answer. $metric is one of the figures above, $name a group, $value its figure, and $all that of all jobs.

usage_sentence_most = { $metric }: { $name } has the most, with { $value } of { $all }, or { $share }.
usage_sentence_longest = { $metric }: { $name } has the longest, with { $value } against { $all } for all of these jobs.
usage_sentence_lowest = { $metric }: { $name } has the lowest, with { $value } against { $all } for all of these jobs.
usage_sentence_of_all = { $metric }: { $all } for all of these jobs.
usage_numbered_name = the { $key } “{ $name }”
usage_metric_not_known = { $metric }: the files do not give it for these jobs.

## The charts and the table. $key is what the jobs are grouped by, such as “user”, and $step a length of time.

# This is a key within a sentence. Most keys are the English word, and a table's own column has no other name.
usage_key = { $key ->
    [task] name
    [qos] QOS
    [exit] exit code
   *[other] { $key }
}
usage_metric_by_key = { $metric } by { $key }
usage_highest_of = These are the highest { $shown } of { $total }.
usage_lowest_of = These are the lowest { $shown } of { $total }.
usage_over_time = { $metric } over time
usage_over_time_of_hours = What was used, in columns of { $step }.
usage_over_time_of_counts = Of the jobs that started, in columns of { $step }.
usage_over_time_of_all = Of all the jobs that started, in columns of { $step }.
usage_other_groups = { $count } { $count ->
    [one] other
   *[other] others
}
usage_all_jobs = All jobs
usage_tip_filter = Select to show only these jobs
usage_tip_share = Share of all
usage_tip_measured = Jobs measured
usage_tip_time = Time
usage_table = All figures by { $key }
usage_table_note = Of the jobs that started, and cut to the dates.
usage_overlap_of_nodes = A job counts on each of its nodes, and its cores are split evenly among them.
usage_overlap_of_periods = A job counts in each period in which it ran, with the hours that it ran there.
# $list has items like the next entry.
usage_table_efficiencies = An efficiency counts the completed jobs that have both of its parts: { $list }.
usage_measured_jobs = { $jobs } for { $resource ->
    [cpu_efficiency] CPU
    [memory_efficiency] memory
   *[other] time
}

## The tiles. Each has a name, a large figure, and small print that goes on from the figure.

# A count of users or nodes is 0 if the files name none.
usage_tile_jobs = in { $jobs } { $jobs ->
    [one] job
   *[other] jobs
}{ $users ->
    [0] {""}
    [one] {" "}of 1 user
   *[other] {" "}of { $users } users
}{ $nodes ->
    [0] {""}
    [one] {" "}on 1 node
   *[other] {" "}on { $nodes } nodes
}
usage_tile_of_capacity = of { $cores }
usage_tile_of_most_seen = of { $cores }, the most seen at once
usage_tile_queue_time = Queue time
usage_tile_queue_note = is the median, and 9 in 10 started within { $p90 }
usage_tile_queue_of_few = { $jobs ->
    [one] is that of the only job with a queue time
   *[other] is the median of only { $jobs } jobs
}
usage_tile_failed = { $jobs } { $jobs ->
    [one] job
   *[other] jobs
}
usage_tile_failed_with_cost = { $jobs } { $jobs ->
    [one] job
   *[other] jobs
}, with { $hours } core hours
usage_tile_of_completed = in { $jobs } completed { $jobs ->
    [one] job
   *[other] jobs
}

## Occupancy. Here and in the tiles, $cores is a count with its noun, such as “512 cores”.

usage_occupancy = Occupancy
usage_occupancy_description = Cores in use and queued over time, against the capacity
usage_occupancy_result = These jobs used { $share } of { $cores } over { $length }, { $days }.
usage_occupancy_of_most_seen = These jobs used { $share } of { $cores }, the most seen at once, over { $length }, { $days }.
usage_capacity_exceeded = More cores than that were in use at times, so the capacity is too low.
usage_incomplete_note = Of the hatched time, the export seems to hold only the long jobs.
usage_occupancy_note = Each column is the mean of { $step }.
usage_queue_is_cut = The longest queues reach beyond the axis.
usage_key_queued = cores queued for
usage_key_capacity = capacity
usage_tip_in_use = Cores in use
usage_tip_of_capacity = Of the capacity
usage_tip_queued = Cores queued for

## Requested against used

requests_title = Requested against used
requests_field_key = Requests by
requests_note = Of the jobs that completed. Each arrow goes from what they asked for to what would have been enough, both for { $fitted } of them.
requests_cores_by_mean = Cores count by their mean use, so a job with short parallel phases needs more.
requests_most_unused = These { $shown } of { $total } left the most core hours unused.
requests_largest = These are the largest { $shown } of { $total }.
requests_only_time = The files have no CPU time or peak memory. With sacct, those need the jobs’ steps.
requests_none = No completed job has both a request and its use. For those, sacct must print the steps, and Nextflow’s trace.fields must include cpus, memory and time.
requests_completed = Completed
requests_unused = Unused core hours
requests_cores = Cores
requests_memory = Memory
requests_time = Time limit
requests_change = { $requested } → { $suggested }
requests_out_of_memory = but { $jobs } ran out of memory
requests_timed_out = but { $jobs } timed out
full_table_usage = Usage of every group
full_table_requests = Requests of every group
