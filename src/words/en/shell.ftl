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
