### Timeline

timeline_title = Timeline

## The sentence above the rows

timeline_all_complete = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} made { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
}, all complete.
# $outcomes is a list of timeline_outcome_count.
timeline_not_all_complete = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} made { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
}: { $outcomes }.
# How many attempts had one outcome, as in “2 failed”. $outcome is one of the outcome_ entries.
timeline_outcome_count = { $count } { $outcome }
timeline_did_not_run = { $tasks } { $tasks ->
    [one] task
   *[other] tasks
} did not run.
timeline_not_yet = { $tasks } { $tasks ->
    [one] task was
   *[other] tasks were
} still to come when the log ends.
timeline_missed_runs = { $runs } { $runs ->
    [one] run was
   *[other] runs were
} missed.

## The choice of cycle. After the colon of a hint stands the key that does the same.

timeline_cycle = Cycle
timeline_all_cycles = All of { $days }
timeline_cycle_of = Cycle of { $day }
# Where a date has several cycles, a second list chooses one of them by its time.
timeline_time = Time of the cycle
timeline_whole_day = Whole day
timeline_instant = { $clock } UTC
# This stands in for a cycle where the jobs do not run daily.
timeline_begun_on = Begun on { $day }
timeline_previous_cycle = Previous cycle
timeline_previous_cycle_hint = Previous cycle: [
timeline_next_cycle = Next cycle
timeline_next_cycle_hint = Next cycle: ]

## Folding and zooming

timeline_fold_all = Fold all
timeline_unfold_all = Unfold all
timeline_zoom_out = Zoom out
timeline_zoom_out_hint = Zoom out: S
timeline_zoom_in = Zoom in
timeline_zoom_in_hint = Zoom in: W
# A button that zooms out until all of the time is in view.
timeline_fit = Fit
timeline_fit_hint = Show all: 0
timeline_help_mouse = Drag to pan. Ctrl + wheel, or W and S, to zoom. Double-click a name to fit it.
timeline_help_touch = Drag to pan, pinch to zoom.

## The rows

timeline_rows_description = Tasks. Up and down choose a row, left and right pan, W and S zoom.
timeline_bars_description = Each attempt as a bar against the clock
# The legend's name for a break in the time axis.
timeline_key_break = idle hours, drawn short
# It stands to the left of the clock, and has little room.
timeline_date_and_zone = { $date } · { $zone }

## The strip above the rows, which shows how many attempts ran at the same time

timeline_strip_heading = { $count ->
    [0] None running
   *[other] Up to { $count } running at once
}
timeline_strip_peak = Up to { $count } at once
timeline_strip_note = It covers the whole timeline, whatever the zoom.
timeline_strip_description = How many tasks ran at once

## Tooltips

timeline_tip_usual_slot = Usual slot of { $task }
timeline_tip_from = From
timeline_tip_to = To
# Where one mark stands for many attempts, it has their worst outcome, a rough start and a rough length.
timeline_tip_worst = Worst
timeline_tip_from_about = From about
timeline_tip_for_about = For about
# A rough time follows it.
timeline_tip_around = Around
timeline_tip_hint_attempts = Select for its attempts
timeline_tip_hint_zoom = Select to zoom in
timeline_tip_hint_unfold = Select to unfold
timeline_tip_hint_look = Select to look here

## The titles of exported figures

timeline_figure = Timeline: { $days }
timeline_figure_part = Timeline: { $days }, rows { $first } to { $last } of { $total }
timeline_strip_figure = Running at once: { $days }
