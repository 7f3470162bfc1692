### Plots of one figure against another. Each entry that ends in “axes” stands under a plot, and names both of its axes.

# A tooltip's title, such as “Workers: 5”.
plot_tip_at = { $axis }: { $value }

## Makespan against workers

plot_workers = Workers
plot_makespan = Makespan
plot_curve_axes = Workers (across), makespan (up)
# It marks the number of workers beyond which more cannot help.
plot_curve_enough = enough at { $workers }
plot_curve_hint = Select to plan for so many

## Measured durations against estimates

plot_estimate = Estimate
plot_measured = Measured
plot_estimates_axes = Estimate (across), measured (up)
plot_estimates_line = a perfect estimate

## The paper's experiment

plot_tasks = Tasks
plot_utility_axes = Tasks (across), total utility (up)
plot_mean_completion_axes = Tasks (across), mean completion time (up)
plot_makespan_axes = Tasks (across), makespan (up)
plot_deviation_axes = Tasks (across), load deviation (up)

## Missed limits against servers, as one server after another is taken away

plot_servers = Servers
plot_missed = Missed
plot_fewest_axes = Servers (across), missed (up)
plot_fewest_line = what may be missed
plot_fewest_all = All servers
plot_fewest_without = Also without { $server }

## Pilots' idle time against their queueing

plot_queueing = Time spent queueing
plot_idle = Idle allocation
plot_timeouts_axes = Time spent queueing (across), idle allocation (up)
plot_timeouts_point = A timeout of { $timeout }
# The timeout that the user has set.
plot_timeouts_chosen = { $timeout }, set
plot_timeouts_hint = Select to replay with it
