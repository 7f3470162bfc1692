### Deadlines. A target is the path or glob that a deadline is for.

error_no_such_target = “{ $target }” matches no task or family.
error_target_without_cycles = “{ $target }” matches only tasks that have no cycles, and a deadline counts from the cycle.
