### Lanes: a row of a chart for each resource, worker or pilot.

## Long lists of lanes. $range is part_of_rows.

lanes_busiest_shown = The { $shown } busiest of { $total } are shown.
lanes_range_by_load = { $range }, by load
lanes_range_by_start = { $range }, by start
lanes_busier_resources = Busier resources
lanes_less_busy_resources = Less busy resources
lanes_earlier_pilots = Earlier pilots
lanes_later_pilots = Later pilots
