### Why the data cannot answer a question.

error_no_log = These files hold no log of what ran.
error_only_lists = These files hold lists to plan with, scenarios or definitions, and no attempts: no table has a start and an end.
error_only_nodes = These files list a cluster’s nodes, and no jobs. Add what sacct prints for that cluster, and the list then gives its capacity and the nodes that ran nothing.
error_left_out_of_extract = This extract leaves out runs of { $days }, so that cannot be compared.
error_nothing_ran = Nothing ran on { $asked }. The cycles are { $loaded }.
error_no_timed_attempt = No attempt with a start and an end passes the filters.
error_too_many_resources = These attempts have more resources than the limit of { $limit }. Choose fewer days or tasks.
error_too_many_placements = These attempts have more pairs of an attempt and a resource than the limit of { $limit }. Choose fewer days or tasks.
error_not_written = The result could not be written: { $cause }.
error_too_many_groups = These keys make over { $limit } groups more than there are jobs. Choose fewer jobs, or other keys.
error_too_many_members = A job counts on each of its nodes and days, and these count over { $limit } times. Choose fewer jobs, or another key.
error_unknown_key = These files have no “{ $key }”. They have { $keys }.
expected_condition = expected KEY=VALUE, such as user=ada
expected_one_of = expected one of { $values } for { $key }
expected_size = expected a number of cores for size, or a class such as 5-8
expected_period = expected a date for { $key }, or a week or a month such as 2026-W11 or 2026-03
expected_number_in_condition = expected a number for { $key }
