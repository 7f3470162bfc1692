### Queue: queue times, and the queue replayed on a pool of cores.

queue_needs_cores = Queue needs a batch system's jobs with their cores, and the loaded files have none. Add an accounting export, such as that of sacct with the columns Submit, Eligible, Start, End, NCPUS and Timelimit.
queue_no_started_job = No job that passes the filters started, so there is nothing to replay.
queue_no_job_with_cores = A replay needs each job's cores and run time, and none of these jobs has both.
queue_no_submissions = None of these jobs says when it was submitted, so there is no queue to replay. Export them with that time, which sacct calls Submit.
queue_expected_policy = expected one of { $policies }
queue_expected_cores = expected a whole number of cores, 1 or more

## The cluster's capacity

capacity_label = Cores in the cluster
# This takes its place under a filter on partitions.
capacity_label_of_pool = Cores for these jobs
capacity_typed = As you typed it. Empty the field to go back.
capacity_stated = As the files state it.
capacity_most_seen = The most seen in use at once. The cluster may have more: type its size if you know it.

## Policies

queue_real = Real
queue_policy_as_ran = As ran
queue_policy_fcfs = First come, first served
queue_policy_backfill = Backfill

## Today's pool. Each of $real, $as_ran and $backfill is a mean queue time.

queue_real_mean = { $jobs ->
    [one] The one job queued for { $real }.
   *[other] These { $jobs } jobs queued for { $real } on average.
}
queue_replayed_means = Replayed on { $cores }, that is { $as_ran } in the order in which they ran, and { $backfill } with backfill.
queue_fit_close = The replay “{ $policy }” comes within { $threshold } of the real mean, close enough for a rough what-if.
queue_fit_far = Neither comes within { $threshold } of the real mean, so do not trust a what-if here. Something that the replay lacks decided the waits, such as priorities, user limits or the pool's true size.
queue_fit_no_queue = Jobs hardly queued, so more cores have next to nothing to gain.
queue_several_partitions = The replay pools the cores of { $count } partitions. If they have nodes of their own, filter by one partition.
queue_several_clusters = The replay pools the cores of { $count } clusters. Filter by one of them.
queue_shared_pool = Only the jobs that pass the filters are replayed, as if they had the cores to themselves. They may have competed with other jobs, so this says little of the cluster. A whole partition makes a fairer pool.
queue_own_pool = Only the jobs of the chosen partition or cluster are replayed, on a pool of their own.
queue_today = Replayed on today's { $cores }
queue_pool_typed = The pool is the capacity that you typed.
queue_pool_stated = The pool is the capacity that the files state.
queue_pool_most_seen = The pool is the most cores that these jobs used at once, which a limit may have kept below the hardware.
queue_pool_not_capacity = The whole cluster's capacity does not apply to a part of its jobs.
queue_rules = Each job that started keeps its eligible time, cores and run time. “As ran” keeps the real order of starts. “Backfill” lets a job pass the first in the queue if, by the time limits, that does not delay it.
queue_too_wide = { $count ->
    [one] One job is wider than the pool and is left out, of the real figures too.
   *[other] { $count } jobs are wider than the pool and are left out, of the real figures too.
}
queue_none_fits = No job with a queue time fits in { $cores }.
queue_unusable = { $count ->
    [one] One job is left out, since its cores or its end are not known.
   *[other] { $count } jobs are left out, since their cores or their ends are not known.
}
queue_without_submission = { $count ->
    [one] One job has no submit time. It takes up cores, but counts in no queue time.
   *[other] { $count } jobs have no submit time. They take up cores, but count in no queue time.
}
queue_still_running = { $count ->
    [one] One job is still running, and counts with its run time so far.
   *[other] { $count } jobs are still running, and count with their run time so far.
}
queue_without_limit = { $count ->
    [one] One job has no time limit, so backfill knows its exact run time.
   *[other] { $count } jobs have no time limit, so backfill knows their exact run times.
}
queue_early = { $count ->
    [one] One job, with { $share } of the real queue time, was eligible before the period that is covered in full. The replay may lack what it waited for.
   *[other] { $count } jobs, with { $share } of the real queue time, were eligible before the period that is covered in full. The replay may lack what they waited for.
}
queue_column_schedule = Schedule
queue_column_mean = Mean
queue_column_p90 = 90th percentile
queue_column_of_real = Of real mean

## The what-if

queue_what_if = What if
queue_what_if_field = Cores in the pool
queue_what_if_table = Queue time on { $cores }
queue_what_if_range = On { $cores }, the replays give a mean queue time between { $least } and { $most }. It really was { $real }.
queue_what_if_about = On { $cores }, both replays give a mean queue time of { $mean }. It really was { $real }.
queue_what_if_untrusted = Do not trust this what-if: no replay of today's pool comes close to the real queue times.
queue_what_if_shared = The pool is for the filtered jobs alone, and is not the cluster.
queue_what_if_note = “As ran” keeps the real order, and so tends to understate what more cores gain. “Backfill” knows no priorities or user limits, and so tends to overstate it. Both assume that users would have submitted the same jobs.

## Queue time against the size of the pool

queue_curve = Queue time against the size of the pool
queue_curve_description = The mean queue time of two replays, on pools of several sizes
queue_curve_begins_at_widest = It begins at { $cores }, since a smaller pool could not run the widest job.
queue_curve_too_wide = { $count ->
    [one] One job is wider than today's pool, and is left out at every size.
   *[other] { $count } jobs are wider than today's pool, and are left out at every size.
}
queue_curve_untrusted = Do not trust these curves: at today's size, neither comes close to the real mean.
plot_pool_cores = Cores
plot_pool_mean = Mean queue time
plot_pool_axes = Cores (across), mean queue time (up)
plot_pool_today = today, { $cores }
plot_pool_real = the real mean
plot_pool_hint = Select for a what-if on so many

## Queue times

queue_times = Queue time by partition and size
queue_times_by_size = Queue time by size
queue_times_all = All jobs
queue_column_jobs = Jobs
queue_column_median = Median
queue_column_without_room = With no room
queue_column_held = Mean held
queue_times_without_room = For { $share } of the queue time, too few cores were free for the job, out of the cluster’s { $cores }. Other queue time is down to limits, priority or placement.
queue_times_room_note = Every job's cores count as in use, whatever the filters. A partition's own size is not known, and neither is free memory, so a job may have had no room where this finds some.
queue_times_without_room_in_own = For { $share } of the queue time, too few cores were free for the job on its partition’s listed nodes. Other queue time is down to limits, priority or placement.
queue_times_without_room_in_chosen = For { $share } of the queue time, too few cores were free for the job, out of the partition’s { $cores }. Other queue time is down to limits, priority or placement.
queue_times_room_note_of_partition = All of a partition’s jobs count as in use, whatever the other filters. Free memory is not known, so a job may have had no room where this finds some.
queue_times_most_seen = The capacity is the most seen in use at once. A larger cluster had more room.
queue_times_judged_from = Room is judged from { $time } ({ $zone }) on, since the export lacks jobs before that.
queue_times_held_apart = Time that a job was held, as for a dependency, is not queue time.
queue_times_held_unknown = The files tell of no job that was held, so all time from submission counts.
queue_times_left_out = { $count ->
    [one] One job is left out, since its submit time or its cores are not known.
   *[other] { $count } jobs are left out, since their submit times or their cores are not known.
}
queue_times_longest_only = These are the { $shown } of { $count } groups with the most queue time.

## The command

queue_command_today = On the { $cores } that were seen in use at once, this policy gives a mean of { $mean }, against a real { $real }.
queue_command_far = On the cores that were seen in use, this policy is not within { $threshold } of the real mean, so do not trust its what-if alone.
