### What became of damaged or unused records, with how many there were.

problem_broken_json = { $count } { $count ->
    [one] record
   *[other] records
} skipped: broken or cut-off JSON
problem_not_a_record = { $count } { $count ->
    [one] line
   *[other] lines
} skipped: not a record
problem_missing_field = { $count } { $count ->
    [one] record
   *[other] records
} skipped: a needed field is missing
problem_bad_time = { $count } { $count ->
    [one] record
   *[other] records
} skipped: a time or date cannot be read
problem_bad_value = { $count } { $count ->
    [one] record
   *[other] records
} skipped: a value cannot be read
problem_bad_row = { $count } { $count ->
    [one] line
   *[other] lines
} skipped: cut off, or with the wrong number of fields
problem_out_of_order = { $count } { $count ->
    [one] record
   *[other] records
} skipped: times out of order
problem_repeated_id = { $count } { $count ->
    [one] record
   *[other] records
} skipped: a repeated id
problem_unmatched = { $count } { $count ->
    [one] line
   *[other] lines
} skipped: no start to belong to
problem_end_before_start = { $count } { $count ->
    [one] attempt
   *[other] attempts
} left out of the statistics: the end is before the start
problem_unknown_status = { $count } { $count ->
    [one] attempt
   *[other] attempts
} kept with an unknown outcome: the status is not recognised
problem_unknown_nodes = { $count } { $count ->
    [one] job
   *[other] jobs
} kept without nodes: the list of nodes cannot be read
problem_other_zone = { $count } { $count ->
    [one] server log
   *[other] server logs
} hours out of step with the messages, so that attempts count twice: set the source zone
problem_stray_time = { $count } { $count ->
    [one] time
   *[other] times
} left out: far from the others
problem_stray_record = { $count } { $count ->
    [one] record
   *[other] records
} skipped: dated far from the others
problem_never_ran = { $count } { $count ->
    [one] row
   *[other] rows
} passed over: the task never ran
problem_other_message = { $count } { $count ->
    [one] message
   *[other] messages
} passed over: not about a task's status or progress
problem_repeated = { $count } { $count ->
    [one] repeat
   *[other] repeats
} counted once
problem_without_attempt = { $count } { $count ->
    [one] message
   *[other] messages
} passed over: the log holds no attempt of that run

## Notices for scripts

notice_assumed_zone = Times with no offset are read in { $zone }.
notice_example_of_task = { $task }: { $cause }
notice_example = line { $line }: { $cause }
