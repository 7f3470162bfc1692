### Pilots. DAEMON START, DAEMON END and END are words of a pilot's log, and stay as they are.

pilots_needs_log = These files hold no pilot log. One begins with a line such as “DAEMON START: 2022-01-11 09:00:00”.
pilots_error_no_log = These files hold no pilot log. It begins with a line such as “DAEMON START: 2022-01-11 09:00:00”.

## The verdict

pilots_all_ended = Every script that started has ended.
pilots_never_ended = Script #{ $script } of pilot { $pilot } never ended.
# In these two, “it” is that script.
pilots_started = It started on { $start } { $zone }.
pilots_started_and_held = It started on { $start } { $zone }, and has held its pilot for at least { $held }.
pilots_others_never_ended = { $count ->
    [one] One other script has no end either.
   *[other] { $count } other scripts have no end either.
}

## Tiles. A note is the small print under the figure.

pilots_tile_count = Pilots
pilots_tile_scripts = { $count } { $count ->
    [one] script
   *[other] scripts
}
pilots_tile_busy = Busy
pilots_tile_idle = Idle
pilots_tile_share = { $share } of the allocation
pilots_tile_unfinished = Never ended
pilots_tile_unfinished_note = scripts with no END

## Every pilot

pilots_lives = Each pilot’s life
pilots_lives_note = From its own start. Each lane’s figure is its busy time.
pilots_lives_description = When each pilot was busy and idle. The table has the same figures.
pilots_table = Pilots
pilots_table_zone = Times in { $zone }
pilots_column_pilot = Pilot
pilots_column_started = Started
pilots_column_ended = Ended
pilots_column_busy = Busy
pilots_column_idle = Idle
pilots_column_scripts = Scripts
# It stands in place of a pilot's end.
pilots_no_end = running, or killed
# It counts scripts.
pilots_badge_unfinished = { $count } never ended

## The chosen pilot

pilots_chosen_panel = Chosen pilot
pilots_scripts = { $pilot }: { $count } { $count ->
    [one] script
   *[other] scripts
}
pilots_scripts_note = From its start on { $start } { $zone }. Scripts that ran at once are in different lanes.
pilots_scripts_no_end = It has no DAEMON END, so it is drawn to the last line of its log.
pilots_scripts_description = The scripts of this pilot

## Other timeouts

pilots_replay_panel = Replay
pilots_replay = With another timeout
pilots_field_timeout = Timeout
# How often a pilot looks for a script.
pilots_field_look = Looks every
pilots_field_queue_wait = Queue wait
pilots_replay_hint = The log does not say how long a pilot waits in the cluster’s queue, so enter what is usual for you. A script is taken to be ready when it really started, and those that never ended are left out.
pilots_nothing_to_replay = No script has ended, so there is nothing to replay.
pilots_logged_timeout = The log shows a timeout of { $timeout }.
# $pilots is at least 2.
pilots_logged_timeout_of_some = The log shows a timeout of { $timeout } for { $agreeing } of the { $pilots } pilots that ended idle, and others for the rest.
pilots_assumed_timeout = No pilot in the log has timed out, so { $timeout } is only assumed. Enter your own timeout.
pilots_keep_timeout = Keep the timeout of { $chosen_timeout }: no other loses less time to idling and queueing together.
pilots_change_timeout = A timeout of { $suggested_timeout } loses the least time. Against { $chosen_timeout }, it means { $idle_direction ->
    [less] { $idle } less idle allocation
    [more] { $idle } more idle allocation
   *[same] no more idle allocation
} and { $queueing_direction ->
    [less] { $queueing } less queueing
    [more] { $queueing } more queueing
   *[same] no more queueing
}.
pilots_trade_off = Idle allocation against queueing
pilots_trade_off_note = A point for each timeout. A longer one idles more, and queues less.
pilots_trade_off_description = Idle allocation against time spent queueing
pilots_timeouts_table = Timeouts
pilots_column_timeout = Timeout
pilots_column_pilots = Pilots
pilots_column_queueing = Queueing
pilots_column_delay = A script’s mean wait
pilots_suggested = { $timeout }, suggested
