### Deadlines. A target is the path or glob that a deadline is for.

error_no_such_target = “{ $target }” matches no task or family.
error_target_without_cycles = “{ $target }” matches only tasks that have no cycles, and a deadline counts from the cycle.
error_only_deadlines = These files hold deadlines, and no log to hold them against. Add the log of their tasks.
error_too_many_globs = “{ $target }” has more parts to search for than the limit of { $limit }.
error_too_many_deadlines = “{ $target }” comes after deadlines that together cover more runs than the limit of { $limit }.
error_too_few_cycles_to_suggest = “{ $target }” has ended on fewer than { $cycles } cycles, which is too few to suggest a time.
error_ends_far_from_cycle = “{ $target }” ends before its cycle, or 1,000 hours or more after it, so no time can be suggested.

## Reading. late, -s, -a and -c are ecFlow's words, and stay as they are.

deadlines_unreadable_time = { $field } is “{ $value }”, which is no time such as 06:30 or 30:00
deadlines_too_many_in_file = This file has more deadlines than the limit of { $limit }, so none of them is used.
late_other_limits = Only a time of day in late -c is a deadline. The limits of -s, -a and -c with a plus are not used.
late_on_several_cycles = late -c gives one time of day for { $target }, which has several cycles a day, so it is no deadline

## The sentence at the top

deadlines_none = No deadline is set yet. Name a task or a family, and the time by which it must be complete.
deadlines_need_cycles = A deadline counts from a cycle, and no task in these files has cycles.
deadlines_none_settled = No cycle within the dates has been met or missed yet.
deadlines_one_on_time = { $target } was on time on { $met } of { $cycles } { $cycles ->
    [one] cycle
   *[other] cycles
}.
deadlines_all_on_time = { $deadlines ->
    [one] One deadline was
   *[other] { $deadlines } deadlines were
} met { $met } of { $cycles } { $cycles ->
    [one] time
   *[other] times
}.
deadlines_at_risk = { $others ->
    [0] { $target } is at risk of missing { $due } on { $cycle }.
    [one] { $target } is at risk of missing { $due } on { $cycle }, and one more is at risk.
   *[other] { $target } is at risk of missing { $due } on { $cycle }, and { $others } more are at risk.
}
deadlines_unusable = { $count ->
    [one] One deadline cannot be used: { $cause }
   *[other] { $count } deadlines cannot be used. The first: { $cause }
}
deadlines_hidden = The filters hide { $count ->
    [one] one deadline
   *[other] { $count } deadlines
}.

## The editor

deadlines_editor = Set a deadline
deadlines_field_target = Task, family or glob
deadlines_field_target_example = */00/products
deadlines_field_time = Due, from the cycle
deadlines_field_time_example = HH:MM
deadlines_set = Set deadline
deadlines_needs_target = Name a task, a family or a glob.
deadlines_needs_time = Give a time such as 06:30, or 30:00 for six the next morning.
deadlines_typed_time_unreadable = “{ $time }” is no time. Write it as 06:30, or 30:00 for six the next morning.
deadlines_suggestions = Suggestions
deadlines_use_suggestion = Set { $deadline }
deadlines_suggestion_reason = { $tasks ->
    [one] It usually ends
   *[other] The last of its { $tasks } tasks usually ends
} at { $usual }. Of { $cycles } finished cycles, { $met } ended by { $due }.
deadlines_suggestion_reason_after = { $tasks ->
    [one] It usually ends
   *[other] The last of its { $tasks } tasks usually ends
} { $usual } after its cycle’s time. Of { $cycles } finished cycles, { $met } ended within { $due }.
deadlines_change = Change
deadlines_remove = Remove
deadlines_switch_off = Switch off
deadlines_back_to_file = Use the file’s time
deadlines_switch_on = Switch on
deadlines_is_switched_off = The file’s deadline for { $target } is switched off.

## The list

deadlines_list = All deadlines
deadlines_column_target = Target
deadlines_column_due = Due
deadlines_column_on_time = On time
deadlines_column_share = Share
deadlines_column_source = Set by
deadlines_median_margin = Median margin
deadlines_latest = Latest cycle
deadlines_met_of = { $met } of { $cycles }
deadlines_source_file = a file
deadlines_source_user = you
deadlines_no_record = cannot be used
deadlines_state_met = met
deadlines_state_missed = missed
deadlines_state_at_risk = at risk
deadlines_state_pending = not yet due
deadlines_state_unknown = unknown

## One deadline

deadlines_title = { $target } by { $due }
deadlines_counts_from_midnight = It covers { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, and counts from each cycle’s midnight in { $zone }.
deadlines_counts_from_instant = It covers { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, and counts from each cycle’s own time.
deadlines_counts_from_either = It covers { $tasks } tasks. It counts from a cycle’s own time or, for a daily cycle, from its midnight in { $zone }.
deadlines_later_day = { $target } has never met { $due }, and usually ends nearer to that time on a later day. If you mean that day, write { $later }.
deadlines_unknown_cycles = On { $cycles ->
    [one] one cycle, which is not counted,
   *[other] { $cycles } cycles, which are not counted,
} the log does not say how a task ended.
deadlines_open_cycles = and { $cycles } not yet due
deadlines_margin_note = time to spare, below zero if late
deadlines_trend = Trend of the margin
deadlines_trend_note = from { $earlier } over the first { $cycles } cycles to { $later } over the last { $cycles }

deadlines_figure = Margin on each cycle
deadlines_figure_note = A bar is how long before the deadline the last task ended.
deadlines_figure_squares = A square on the line is a cycle on which some task has not completed.
deadlines_figure_shared = Each bar is the worst of { $cycles } cycles.
deadlines_figure_description = A bar for each cycle, upwards if the deadline was met and downwards if it was missed.
deadlines_key_met = met
deadlines_key_missed = missed
deadlines_key_at_risk = at risk
deadlines_key_pending = not yet due
deadlines_key_line = deadline
deadlines_key_trend = running median
deadlines_column_state = State
deadlines_column_margin = Margin
deadlines_tip_last_task = Last task
deadlines_tip_expected = Expected end
deadlines_tip_to_come = Still to come
deadlines_tip_unfinished = Not completed
deadlines_tip_hint_cycle = Click to see this cycle on the timeline

deadlines_misses = Misses
deadlines_misses_note = The latest comes first. A cycle leads to its critical path on the timeline.
deadlines_column_why = Why
deadlines_miss_last_task = The last task was { $task }.
deadlines_miss_too_few_cycles = There are too few cycles to say what is usual for it.
deadlines_miss_usually_late = Its usual end is after the deadline too.
deadlines_miss_parts = The largest delays: { $parts }.
deadlines_miss_part = { $cause } ({ $by })
deadlines_miss_unfinished = { $others ->
    [0] { $task } has not completed.
    [one] { $task } and one other task have not completed.
   *[other] { $task } and { $others } other tasks have not completed.
}
deadlines_miss_finding = { $task }: { $finding }

## The line on the timeline

deadlines_line_due = due { $clock }
deadlines_line_at_risk = at risk { $clock }
deadlines_line_missed = missed { $clock }
deadlines_tip_title = Deadline of { $target }
deadlines_tip_others = Others due then
deadlines_tip_hint_line = Click to see this deadline’s history

## Findings

findings_kind_deadline = deadline
findings_missed_deadline = { $target } missed its deadline of { $due } by { $by } on { $date }.
findings_deadline_cause = The largest delay was that { $part }.
findings_deadline_unfinished = { $cycles ->
    [one] { $target } missed its deadline of { $due } on { $date }, and { $tasks ->
        [one] one of its tasks has
       *[other] { $tasks } of its tasks have
    } not completed.
   *[other] { $target } missed its deadline of { $due } on { $cycles } cycles in a row from { $date }, and has not completed on any of them.
}

## The command line and Export

full_table_deadlines = Every deadline and cycle
deadlines_none_given = There is no deadline. Set one, as with --deadline '*/00/products=06:30', or add a table with the columns task and deadline.
deadlines_not_used = A deadline is not used: { $cause }
deadlines_more_not_used = { $count ->
    [one] One more deadline from the files is not used.
   *[other] { $count } more deadlines from the files are not used.
}
deadlines_nothing_to_switch_off = No file has a deadline for “{ $target }” to switch off.
deadlines_left_out = The snapshot lacks some tasks of { $count ->
    [one] “{ $target }”, and so leaves out its deadline.
   *[other] “{ $target }” and of other targets, and so leaves out { $count } deadlines.
}
