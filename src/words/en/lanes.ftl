### Lanes: a row of a chart for each resource, worker or pilot.

## Long lists of lanes. $range is part_of_rows.

lanes_busiest_shown = The { $shown } busiest of { $total } are shown.
lanes_rows_shown = Rows { $range } are shown.
lanes_range_by_load = { $range }, by load
lanes_range_by_start = { $range }, by start
lanes_busier_resources = Busier resources
lanes_less_busy_resources = Less busy resources
lanes_previous_resources = Previous resources
lanes_next_resources = Next resources
lanes_earlier_pilots = Earlier pilots
lanes_later_pilots = Later pilots

## The names of lanes and of their pieces

lanes_worker = Worker { $number }
lanes_pilot = Pilot { $number }
lanes_script = Script #{ $number }
# A script's name where room is short.
lanes_script_number = #{ $number }
lanes_ungrouped = no group

## The legend

lanes_key_busy = busy
lanes_key_idle = idle
lanes_key_never_ended = never ended
lanes_key_unmet_need = a need goes unmet

## Tooltips

lanes_tip_load = Load
lanes_tip_runs = Runs
# The resource or worker that a task is on.
lanes_tip_lane = On
lanes_tip_start = Starts at
lanes_tip_takes = Takes
lanes_tip_cost = Cost
lanes_tip_outcome = Outcome
# The worst outcome among several attempts.
lanes_tip_worst = Worst
lanes_tip_note = Note
# END is a word of the pilot's log, and stays as it is.
lanes_tip_never_ended = It has no END.
lanes_tip_open_run = Select to open on the timeline
lanes_tip_open_history = Select to open its history
