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
