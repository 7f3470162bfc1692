### Durations, dates, lists and terms that every view uses.

## Joining. Each of these must be its first placeholder, a separator, and its second.

join_sentences = { $first } { $second }
join_list = { $first }, { $second }
join_last_of_list = { $first }, and { $second }

## Durations

duration_millis = { $millis } ms
duration_seconds = { $seconds } s
duration_minutes = { $seconds ->
    [0] { $minutes } min
   *[other] { $minutes } min { $seconds } s
}
duration_hours = { $minutes ->
    [0] { $hours } h
   *[other] { $hours } h { $minutes } min
}
duration_days = { $hours ->
    [0] { $days } d
   *[other] { $days } d { $hours } h
}
duration_years = { $years } years

## A time of day that is not on its cycle's own date

clock_days_earlier = { $clock } −{ $days } d
clock_days_later = { $clock } +{ $days } d

## Dates

date_month = { $month ->
    [1] Jan
    [2] Feb
    [3] Mar
    [4] Apr
    [5] May
    [6] Jun
    [7] Jul
    [8] Aug
    [9] Sep
    [10] Oct
    [11] Nov
   *[12] Dec
}
date_short = { $day } { $month }
date_full = { $day } { $month } { $year }
date_with_weekday = { $weekday ->
    [1] Mon
    [2] Tue
    [3] Wed
    [4] Thu
    [5] Fri
    [6] Sat
   *[7] Sun
} { $date }
date_and_time = { $date } { $clock }
# A cycle that is an instant. $clock is such as “06:00”.
cycle_instant = { $date } { $clock } UTC
# A simulation or a plan has no calendar, and counts its days from 1.
date_simulated = Day { $number }
dates_range = { $first } – { $last }
dates_within_year = { $first } – { $last } { $year }
dates_within_month = { $first_day } – { $last_day } { $month } { $year }

## Figures

amount_tiny = under 0.01
share_tiny = under 0.01%
share_nearly_all = over 99.99%
numbered_resource = No. { $number }
times_in_zone = Times in { $zone }.

## Counts that stand alone, as in a tile or a badge. A sentence has plurals of its own.

count_tasks = { $count } { $count ->
    [one] task
   *[other] tasks
}

## How an attempt ended

outcome_complete = complete
outcome_failed = failed
outcome_killed = killed
outcome_forced_complete = forced complete
outcome_running = still running
outcome_submitted = still waiting
outcome_unknown = outcome unknown

## Captions and cells

title_in_context = { $heading }: { $title }
caption_data_set = { $data_set }.
part_of_rows = { $first } to { $last } of { $total }
list_and_more = { $first } and { $more } more
with_aside = { $value } ({ $aside })
previous_page = Previous
next_page = Next
nothing_passes = Nothing passes the filters.
nothing_to_list = These files hold nothing of that kind.

## Labels and measures. Each id is “attribute_” and the key that src/model/attribute.rs declares.

attribute_user = User
attribute_state = State
attribute_account = Account
attribute_partition = Partition
attribute_qos = QOS
attribute_exit = Exit code
attribute_process = Process
attribute_tags = Further columns
attribute_cores = Cores
attribute_nodes = Node count
attribute_gpus = GPUs
attribute_held_s = Held
attribute_time_limit_s = Time limit
attribute_memory_requested_bytes = Memory requested
attribute_memory_peak_bytes = Peak memory
attribute_cpu_s = CPU time

## What else attempts can be grouped and filtered by

dimension_node = Node
dimension_task = Name
dimension_suite = Suite
dimension_outcome = Outcome
dimension_size = Size
dimension_length = Length
dimension_day = Day
dimension_week = Week
dimension_month = Month
dimension_no_value = (none)
count_cores =
    { $count ->
        [one] { $count } core
       *[other] { $count } cores
    }
size_class = { $fewest } to { $most } cores
length_class = { $shortest } to { $longest }
length_class_shortest = under { $longest }
length_class_longest = { $shortest } or more

## The table of every attempt

attempts_title = Attempts
