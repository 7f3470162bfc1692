### How each panel's figures are defined, in a sentence or two. The page shows one when its “?” is pressed.

# The name of that button.
define_button = Definition

## Overview

define_runs = A run is one task’s work on one cycle, or one job, with all its attempts.
define_first_time = The share of all runs whose first attempt completed. Runs that are still open count among all runs.
define_after_retry = The runs that completed, but not with their first attempt.
define_never_completed = The runs in which no attempt completed, and the last one failed, was killed or was forced complete.
define_time_lost = The run time of all failed and killed attempts, added up. Waits and the pauses between attempts do not count.
define_calendar = The delay is a family’s last end on a cycle, less the last usual end of the same tasks. It counts as late only if one of its runs started late, ran slow, was retried or has got slower for good.
define_outcomes = Each attempt counts once, with its own outcome, in the column in which it was submitted, or else first seen. A retry is an attempt of its own.
define_waits = A wait is the time from an attempt’s submission to its start. Half of a column’s waits were no longer than the median, and nine in ten no longer than the 90th percentile.
define_load = The run time that falls in a column, divided by its length. Each attempt counts with its cores if all that started have them, and else as one.
define_costs = The run time of a task’s failed and killed attempts, added up, and times their cores if all that started have them. The ten costliest tasks are shown.
define_findings = Each task is held against its own history in all that is loaded, and the filters only choose which findings are listed. A late or slow run must lie well beyond the task’s own noise, which takes 7 runs to tell, or 20 for work with no cycles.
define_findings_of_cluster = These are failures that have a node, a moment, a user or a reason in common, jobs that used under a quarter of their cores or memory, and partitions whose queue time has tripled. They are found among all loaded jobs, and the filters only choose which are listed.
define_reasons = Failed attempts are grouped by the scheduler’s state or by their error text, with its numbers and paths masked. Time lost is their run time.
define_now = An expected end comes from playing the rest of the cycle many times, each task after those that it waits for, with waits and run times from its own past cycles. The range is meant to hold the real end nine times in ten.

## Timeline

define_timeline = A bar is one attempt from its start to its end, and the thin grey one before it is its wait. An outline is the task’s usual slot over all loaded cycles, and a folded or crowded row shows the worst outcome at each moment.
define_running_at_once = Each column has the most attempts that ran at one moment in it.
define_run = An attempt waits from its submission to its start, and runs from then to its end. A delay is measured against the run’s usual end, and is split into parts along the chain of tasks that it waited for last.

## Task

define_usual_time = The mean over the completed attempts within the dates, without the earliest and the latest quarter of them.
define_median_wait = Half of the waits from submission to start were no longer than this.
define_median = Half of the completed attempts took no longer than this. For a family, it is of its complete runs.
define_p90 = Nine in ten completed attempts took no longer than this. For a family, it is of its complete runs.
define_task_first_time = The runs whose first attempt completed, out of all runs within the dates.
define_family_complete = The runs on which all the family’s usual tasks completed or were forced to, out of all its runs within the dates.
define_duration = Run time goes from start to end, and a wait from submission to start. A run is slow if it took at least half as long again as the runs around it lead one to expect, at least 3 minutes longer, and well beyond the task’s own noise.
define_clock = Each mark goes from a start to its end, and the band from the usual start to the usual end. A run is late if its first start came well beyond the task’s own noise, and at least 10 minutes after what was expected, or less for cycles under half an hour.
define_histogram = Each bar counts the run times, from start to end, that fall within its width. Only what completed counts.
define_task_runs = A row is one run, from its first start to its last end. Late and slow are judged against all loaded runs, so the dates change no verdict.
define_movements = A family’s run goes from its tasks’ first start to their last end, and is judged like a task’s. Up to three tasks are named for each change, by their times alone, if they account for at least a fifth of it.
define_all_tasks = The median, the 90th percentile and the usual times are of completed attempts within the dates. A usual time is the mean without the earliest and the latest quarter.

## Compare

define_changes = Each side counts with its runs’ usual first start and the median run time of their first completion. A change is the chosen cycle or period less what it is compared with, so a plus means later or longer.
define_overlay = Each side’s bar begins at its runs’ usual first start, and is as long as their median run time. Work with no time of day has only the run times.
define_one_sided = These tasks ran on only one side of the comparison. A task counts as not run only if it was due, so not on its days off, nor while it was still to come.

## Deadlines

define_deadlines = A deadline is met on a cycle if all its tasks that usually run have completed by then. The margin is the deadline less the last of their ends, so a miss is below zero.
define_on_time = The cycles on which the deadline was met, out of those on which it was met or missed. Open and unknown cycles do not count.
define_median_margin = The median of the deadline less the target’s end, over the cycles on which the target ended.
define_margin_trend = The median margin of the later half of the cycles that ended, less that of the earlier half.
define_latest_cycle = How the deadline stands on its last cycle within the dates. It is at risk if the forecast makes a miss more likely than not.
define_margins = A margin is the deadline less the end of the target’s last task, so a miss is below zero. The trend is the median margin over a column and three on each side.
define_misses = A deadline is missed if a task of its target ended after it, or has not completed by then. The causes are the largest parts of the last task’s delay against its usual end.

## Speed up

define_ranking = A task is critical on a cycle if it had no slack, so that any delay of it would have moved the target’s end. Each gain is worked out with all other tasks as they ran, so gains do not add up.
define_what_if = Each cycle is replayed with the changes: a task is submitted once its last input is met, after the same lag as it really had. Its queue times and retries stay, and no limit on jobs or nodes is known.

## Usage

define_occupancy_share = The core time of the jobs, over that of the capacity in the time that the export covers.
define_queue_time = From when a job was eligible to its start, or from its submission where the files do not say. Half of the jobs that started queued no longer than this.
define_failed_share = The share of the jobs that started and then failed. Cancelling is no failure.
define_occupancy = The cores in use are the core time in a column over its length, and above them stand the cores that jobs were queued for. The capacity is the number that you type, or else what the files state, or else the most cores seen in use at once.
define_usage = A job counts if it started and ran within the dates, and its hours are cut to them. An efficiency is the sum used over the sum requested, among the completed jobs that have both.
define_usage_over_time = Hours are split among the columns in which a job ran. Any other figure is of the jobs that started in the column.
define_requests = An efficiency is the sum used over the sum requested, among completed jobs. The request shown is one that 95% of them did not exceed, and the suggestion would have fitted 95% of them, with cores judged by their mean use.

## Balance

define_makespan = The last end less the first start, within the time that is shown.
define_period = The length of the time that counts: from the first start to the last end, cut to the dates and the zoom, and without what the export seems not to cover.
define_mean_load = The mean of the resources’ loads. A load is busy time, or core time where jobs give their cores, or the share of its own cores in use where nodes differ in size.
define_deviation = The population standard deviation of the resources’ loads.
define_imbalance = The largest load over the mean load, less 1. It is 0% if all loads are equal.
define_idle = The share of the time in which a resource ran none of the attempts that pass the filters, as a mean over the resources.
define_idle_cores = The share of the listed cores’ time that none of the jobs that pass the filters had.
define_best_replay = The shortest makespan found for the same work on equal workers, with all of it ready at the start.
define_balance_failed = The attempts that failed, among those that ran on a resource in the period.
define_total_run_time = The time for which attempts ran within the period, added up. Failed attempts count too.
define_mean_running = The run time over the length of the period.
define_lanes = A lane has one resource’s attempts, each from its start to its end. Failed attempts count in its load, a running one counts up to the log’s end, and a job on several nodes counts on each.
define_replay = The same pieces of work go to equal workers that run one at a time. All work is ready at the start, waits for nothing, and takes as long as it really did.
define_loads = A load is the run time of a resource’s attempts within the period, times their cores where jobs give them. A job’s cores are split evenly among its nodes.
define_resources = Busy time adds up the run time of a resource’s attempts within the period, and core time multiplies that by their cores on it. Utilisation is the share of the period in which it ran at least one attempt.
define_heat = A cell is the share of its time in which the resource ran at least one attempt, however few of its cores that took.
define_run_time_ranking = The time for which the attempts of each ran within the period, added up. Attempts that ran at once each count in full.
define_hours = Each attempt’s run time is split among the hours of the clock in which it ran, and added up over all days.

## Queue

define_queue_today = Queue time goes from when a job was eligible to its start. A replay runs the same jobs on one pool of cores: “as ran” in their real order, “first come, first served” in order of eligibility, and “backfill” also letting a job ahead if its limit cannot delay the first in the queue.
define_queue_what_if = The same jobs are replayed on one pool of this many cores, with their real eligible times, cores, run times and limits. A job that is wider than the pool is left out.
define_queue_curve = Each point is a replay of the same jobs on a pool of that many cores, under one policy. The curve goes no lower than the widest job.
define_queue_times = Queue time goes from when a job was eligible to its start, for the jobs that started. The share with no room is the part of it in which fewer cores were free than the job needed.

## Plan

define_splits = The makespan is the largest total cost of a worker, and the lower bound is a makespan that no split can beat. Deviation is the population standard deviation of the workers’ totals, and imbalance is the largest over the mean, less 1.
define_split = A lane has one worker’s tasks end to end, each as long as its cost. All tasks are ready at the start, and cost the same on any worker.
define_plan_curve = Each point is the makespan, or the largest total cost of a worker, with that many workers. The search for the best split tries less hard here than in the table.
define_estimates = Each point is a task’s measured duration against its estimated cost. The rate is the least-squares line through zero, and a miss is the distance from that line.
define_qos_strategies = A task’s utility is its priority times the weighted sum of its priority over 3 and of the needs that it has met: time, reliability and security. Mean completion is the mean of the ends, the makespan counts from the first submit, and deviation is that of the machines’ busy times.
define_machines = A lane has one machine’s tasks. Each starts once it is submitted and the machine is free, and runs for its size over the machine’s MIPS.
define_unmet = A task lacks time if it ends after its submit time plus its expected time. It lacks reliability or security if its machine offers less than it needs.
define_experiment = Each point plans that many random tasks on 100 random machines, drawn from the seed. Every strategy gets the same tasks and machines, and none of your data is used.

## Dispatch

define_received = The rows of the dispatch table that pass the filters, each counted once.
define_assignment_rate = The tasks that were assigned to a server, over those received. Running, complete and failed tasks were assigned.
define_completion_rate = The tasks that completed, over those received.
define_over_limit = The assigned tasks whose response came late or never. The limit counts from the assignment, and is 100 ms for control, 200 for decision, 500 for planning and 1,000 for others.
define_alarms = An alarm is raised when a server reaches a threshold or is disabled, and when a task cannot be assigned. A warning is raised at 90% of a threshold.
define_verdicts = The limit is broken by any response that came late or never, and priority order by a task assigned ahead of a more urgent or earlier one that its server could run. The preferred type is broken by any task on another type of server, and even load by a deviation of over 10% of the mean busy time within a type.
define_responses = A response time goes from a task’s last assignment to its server’s response. One that equals the limit of its class passes.
define_throughput = The bytes of the tasks that completed in a column, over its length in seconds.
define_waiting = A task waits from its receipt until it is assigned or given up. Each column has the most that waited at one moment in it.
define_server_loads = A server is busy from a task’s response to its end, and the time is per core if the table of servers gives cores. A type’s load is even if the deviation of these times is at most 10% of their mean.
define_health = A value is a warning from 90% of its threshold, and an alarm from the threshold on. Each is raised when the level rises, and not again while it holds.
define_statistics = Response goes from assignment to response, dwell from receipt to assignment, and processing from receipt to end. Efficiency is the share of a complete task’s processing that came after the response, and throughput is the bytes completed in a time unit over its seconds.
define_outage = The peak is the tenth of the time in which the most run time arrives. The server is down for just that long, and the scenario with all its downtimes is compared with the same tasks and no downtime.
define_fewest = Servers are taken away one at a time, for as long as the share of tasks that are answered late or cannot be assigned stays within the tolerance. That gives a good pool, which is not proved to be the smallest.

## Pilots

define_pilot_count = The pilots that started within the dates. One with no DAEMON END counts up to the last line of its log.
define_pilot_busy = The time in which a pilot ran at least one script, added up over the pilots.
define_pilot_idle = The time in which a pilot held its allocation and ran no script, added up over the pilots.
define_unfinished_scripts = The scripts with a START and no END. Each keeps its pilot busy for as long as that lives.
define_pilots = A pilot lives from its DAEMON START to its DAEMON END, or else to the last line of its log. It is busy while at least one script runs, and idle otherwise.
define_scripts = A bar is one script from its START to its END. One with no END is drawn to the end of its pilot.
define_timeouts = The scripts are replayed under each timeout, ready when they really started, and one that finds no pilot queues a new one for the queue wait. The suggested timeout has the least idle time and queueing time together.
