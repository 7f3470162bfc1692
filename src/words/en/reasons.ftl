### Failures by reason

reasons_title = Failures by reason
reasons_title_of_kills = Killed attempts by reason
reasons_none = No attempt failed.

## The notes under the title

reasons_note = The most frequent comes first.
# $shown is more than one.
reasons_some_shown = These are the { $shown } most frequent of { $groups } reasons, in { $attempts } attempts. Export has them all.
reasons_masked = # stands for any number or id.
reasons_withheld = A link or a snapshot leaves reasons out unless its sender includes them, so the log itself may say more.
reasons_cancelled_left_out = { $kills ->
    [one] { $kills } cancelled job is not counted. Filter on the outcome “killed” to see it.
   *[other] { $kills } cancelled jobs are not counted. Filter on the outcome “killed” to see them.
}
reasons_kills_left_out = { $kills ->
    [one] { $kills } killed attempt is not counted. Filter on that outcome to see it.
   *[other] { $kills } killed attempts are not counted. Filter on that outcome to see them.
}

## What stands in place of a reason

reasons_not_given = (no reason given)
reasons_not_included = (no reason in the link or snapshot)

## The columns

reasons_column_reason = Reason
reasons_column_attempts = Attempts
reasons_column_lost = Time lost
reasons_column_tasks = Tasks
# On a cluster, these two take the place of attempts and tasks.
reasons_column_jobs = Jobs
reasons_column_names = Names
reasons_column_nodes = Nodes
reasons_column_first = First
reasons_column_last = Last
# The task that failed last for this reason.
reasons_column_last_task = Last in
reasons_column_example = Example
