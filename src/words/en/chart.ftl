### What several charts share.

## Entries of a legend

legend_title = Legend
legend_waited = waiting
# The worker or node that has the most work.
legend_straggler = the busiest
# The load that each worker would have if all had the same.
legend_incomplete = the export is incomplete
legend_perfect_split = a perfect split
legend_critical_path = critical path
# The time of day at which a task usually runs.
legend_usual_slot = usual slot
legend_did_not_run = did not run

## Axes

axis_month = { $month } { $year }

## The tooltip of an attempt

tip_attempt = Attempt
tip_attempt_number = { $number } of { $out_of }
tip_outcome = Outcome
tip_submitted = Submitted
tip_started = Started
tip_ended = Ended
tip_time_in_zone = { $time } { $zone }
# These two name a length of time.
tip_waited = Waited
tip_ran = Ran
