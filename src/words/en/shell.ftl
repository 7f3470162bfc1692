### Everything around the views: the header, the filters, notices and the empty page.

## The views

view_overview = Overview
view_compare = Compare
view_timeline = Timeline
view_task = Task
view_balance = Balance
view_plan = Plan
view_dispatch = Dispatch
view_pilots = Pilots

## The state that a task reached on one cycle, and what the pointer shows on each

badge_initial = initial
badge_initial_hint = No status change on this cycle
badge_submit = submit
badge_submit_hint = Submitted, and not yet started
badge_active = active
badge_active_hint = Started, and not yet ended
badge_complete = complete
badge_complete_hint = Submitted, started and completed, in that order
badge_error = error
badge_error_hint = The first attempt aborted
badge_unknown = unknown
badge_unknown_hint = The status changes came in an unexpected order

## Controls that several views have

shell_close = Close
shell_modes = Mode
shell_all_zones = All zones
# $expected is a clause such as “expected a number”.
field_not_applied = This was not applied: { $expected }.

## In place of a chart

nothing_no_attempt_passes = No attempt passes the filters.
nothing_no_timed_attempt_passes = No attempt with a start and an end passes the filters.
nothing_no_task_passes = No task passes the filters.
nothing_no_pilot_passes = No pilot passes the filters.
nothing_reset_filters = Reset the filters
nothing_no_attempt_in_files = These files hold no attempt to show.
nothing_no_timed_attempt_in_files = These files hold no attempt with a start and an end to show.
nothing_no_task_in_files = These files hold no task to show.
nothing_no_pilot_in_files = These files hold no pilot to show.
# $page is the name of a view.
nothing_open_page = Open { $page }
