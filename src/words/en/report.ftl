### The HTML report and the hand-over note. Their readers cannot click, and may never have seen the page.

## The dialog

report_button = Report
report_working = Working out what the report holds…
report_sections = Sections
# $period is some dates. A sentence that begins with “report_before_” follows.
report_period = The report covers { $period }, with the filters that are set.
report_set_dates = For a comparison, set the filter’s dates to a later part of the data.
report_include_reasons = Include reasons, which can hold passwords
report_about_file = One HTML file that opens with no connection, and prints on A4.
report_save = Save the report
report_note = Hand-over note
report_about_note = The last 24 hours, for a chat message.
report_copy = Copy as text
report_copied = The note is copied.
report_copy_by_hand = The note is selected. Press Ctrl + C to copy it.

## Why there is no report

report_needs_log = These files hold no run, job or dispatched task, so there is nothing to report. Add a log or an accounting export.
report_outside_dates = The dates lie outside those of the files, which cover { $days }.
report_outside_days_of_jobs = No job ran on these dates. The files have jobs that ran within { $days }.
report_filter_has_no_neutral_form = With neutral names, this filter would pick other attempts. Change the filter, or keep the names.
report_expected_section = expected some of { $sections }
report_takes_no_format = report writes HTML, or text with --hand-over, so it takes no --format
report_output_is_no_report = { $file } exists and is no report, so it is left as it is. Name another file, or remove it.

## The title and the sections. $period is some dates.

report_title_of_workflow = Workflow report, { $period }
report_title_of_cluster = Cluster report, { $period }
report_title_of_terminal = Dispatch report, { $period }
report_title_of_mixed = Operations report, { $period }
report_section_overview = At a glance
report_section_queue = Queue times
report_section_waste = Waste
report_section_slower = What got slower
report_section_audit = Audit
report_nothing_for_section = The files hold nothing for this section within the dates and the filters.

## What the figures rest on. $before is the dates of the period before.

report_of_plan = These runs are planned, and have not happened.
report_before_whole = The period before is { $before }.
report_before_of_other_length = The period before is { $before }, which has { $days } days against { $own_days }.
report_before_begins_late = The period before is { $before }, but the files cover it only from { $time } on, so its counts and sums are too low.
report_before_has_gaps = The period before is { $before }, but the files have runs on only { $active } of its { $days } days, so its counts and sums may be too low.
report_before_too_little = The files cover less than half of the period before, { $before }, so nothing is compared with it.
report_before_nothing = The files do not cover the period before, so nothing is compared with it.
report_before_scattered = The filters pick several periods, so nothing is compared with a period before.
report_period_is_cut = The dates that were asked for reach beyond the files, and are cut to them.
report_log_ends = The log ends on { $time }.
report_mixed_with_terminal = The files mix a terminal’s tasks with other work, and the figures outside the audit count both.
report_mixed_with_cluster = The files hold both a workflow and a cluster’s jobs, and the figures count both.
# These stand at the foot of a tile. $value is the tile's figure in the period before.
report_before = Before: { $value }
report_before_in_part = Before (in part): { $value }

## The sentences at the top. $before is the same figure in the period before.

report_lead_runs = Of { $runs } { $runs ->
    [one] run
   *[other] runs
} of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, { $share } completed first time.
report_lead_runs_against = Of { $runs } { $runs ->
    [one] run
   *[other] runs
} of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, { $share } completed first time, against { $before } in the period before.
report_lead_never_completed = { $never ->
    [one] One run never completed.
   *[other] { $never } runs never completed.
}
report_lead_open = { $open ->
    [one] One run is still open, or the log does not say how it ended.
   *[other] { $open } runs are still open, or the log does not say how they ended.
}
# This follows “… was on time on 12 of 14 cycles.”
report_lead_deadlines_before = In the period before, it was { $met } of { $cycles }.
# $finding is whole sentences.
report_lead_finding = { $total ->
    [one] There is one finding: { $finding }
   *[other] The first of { $total } findings: { $finding }
}
report_lead_finding_of_task = { $total ->
    [one] The one finding is about { $task }: { $finding }
   *[other] The first of { $total } findings is about { $task }: { $finding }
}
report_lead_lasting = { $tasks ->
    [one] In all that is loaded, { $task } has become slower, and takes { $after } where it took { $before }.
   *[other] In all that is loaded, { $tasks } tasks have become slower, most of all { $task }, which takes { $after } where it took { $before }.
}
report_lead_longer = { $tasks ->
    [one] { $task } typically ran { $by } longer than in the period before.
   *[other] { $tasks } tasks typically ran longer than in the period before, most of all { $task }, by { $by }.
}
report_lead_jobs = { $jobs ->
    [one] One job ran.
   *[other] { $jobs } jobs ran.
}
report_lead_core_hours = { $jobs ->
    [one] One job
   *[other] { $jobs } jobs
} used { $hours } core hours.
report_lead_core_hours_against = { $jobs ->
    [one] One job
   *[other] { $jobs } jobs
} used { $hours } core hours, against { $before } core hours in the period before.
report_lead_queue = Nine in ten jobs queued for at most { $p90 }.
report_lead_queue_against = Nine in ten jobs queued for at most { $p90 }, against { $before } in the period before.
report_lead_incomplete = Up to { $time }, the export seems to hold only the long jobs, so the totals are too low.
report_lead_waste = { $jobs ->
    [one] The one completed job with a known CPU time used { $share } of its cores, and left { $hours } core hours unused.
   *[other] The { $jobs } completed jobs with a known CPU time used { $share } of their cores, and left { $hours } core hours unused.
}
report_lead_dispatched = The dispatcher received { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, of which { $share } completed.
report_lead_dispatched_against = The dispatcher received { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, of which { $share } completed, against { $before } in the period before.
# $principles is a list of report_quoted.
report_not_kept = Not kept: { $principles }.
report_quoted = “{ $name }”

## Notes in the sections. $shown is more than one, except where it has a plural.

report_first_rows = These are the first { $shown } of { $total }.
report_first_findings = These are the first { $shown } of { $total } findings.
report_sparklines = A small chart shows the task’s run times. Orange marks the runs that the finding is about, and red with a dot those that had a failure.
report_deadlines_in_detail = { $shown ->
    [one] Only one deadline follows in detail.
   *[other] Only { $shown } deadlines follow in detail.
}
report_misses_note = The misses, of which the latest comes first.
report_calendar_note = A cell is a family’s worst part and cycle on that date, against its usual end.
report_calendar_earlier_days = { $days ->
    [one] The first day is not shown.
   *[other] The first { $days } days are not shown.
}
report_first_reasons = These are the { $shown } most frequent of { $groups } reasons, in { $attempts } attempts.
report_reason_withheld = Reason { $number }
report_reasons_withheld = A number stands for a reason whose text is left out.
report_kills_left_out = { $kills ->
    [one] One killed attempt is not counted.
   *[other] { $kills } killed attempts are not counted.
}
report_cancelled_left_out = { $kills ->
    [one] One cancelled job is not counted.
   *[other] { $kills } cancelled jobs are not counted.
}
report_no_requests = No completed job has both a request and its use, so the files do not show what was wasted.
report_audit_basis = The audit is against T/CPHA 19-2023, as Runlens reads it.
report_worst_breaches = These are the worst { $shown } of { $total } tasks.

## What got slower. $before is the dates of the period before.

report_lasting = Lasting changes
report_lasting_note = Each task against its own history, in all that is loaded.
report_no_lasting = No task’s run time stepped up or grew steadily in this period.
report_lasting_not_judged = No task has enough runs to show a lasting change in its run time.
report_longer = Against { $before }
report_longer_note = { $tasks } of the { $compared } { $compared ->
    [one] task
   *[other] tasks
} that completed in both periods had a median run time that was at least a fifth and a minute longer.
report_none_longer = { $compared ->
    [one] The one task that also completed in { $before } did not run much longer.
   *[other] Of the { $compared } tasks that also completed in { $before }, none ran much longer.
}
report_column_since = Since
report_column_before = Took
report_column_after = Takes
report_column_change = Change

## The small print

report_definitions = How the headline figures are defined
report_problems = { $problems ->
    [one] The files had one damaged record or warning, so the figures may be incomplete.
   *[other] The files had { $problems } damaged records or warnings, so the figures may be incomplete.
}
report_left_out = The sender left out: { $sections }.
report_without_reasons = The text of abort reasons is left out.
report_renamed_without_reasons = Names are replaced with neutral ones, and the text of abort reasons is left out.
report_renamed_with_reasons = Names are replaced with neutral ones, except within the text of abort reasons.
report_made_by = Made with Runlens { $version }.

## The hand-over note. $time in its title is a date and a time of day.

hand_over_title = Hand-over for the 24 hours up to { $time }
hand_over_title_log_end = Hand-over for the 24 hours up to { $time }, when the log ends
hand_over_nothing_ended = Nothing ended in that time.
# $outcomes is a list of the four entries that follow.
hand_over_attempts_ended = { $total } { $total ->
    [one] attempt
   *[other] attempts
} ended: { $outcomes }.
hand_over_jobs_ended = { $total } { $total ->
    [one] job
   *[other] jobs
} ended: { $outcomes }.
hand_over_complete = { $count } complete
hand_over_failed = { $count } failed
hand_over_killed = { $count } killed
hand_over_other = { $count } forced complete or unknown
hand_over_none_dispatched = The dispatcher received no task that passes the filters.
hand_over_open = Open now:
hand_over_nothing_open = The log shows nothing running or waiting.
hand_over_under_way = Open now: { $running } running, and { $waiting } waiting.
hand_over_all_met = Deadlines: { $total } of { $total } met.
hand_over_some_missed = Deadlines: { $met } of { $total } met. Missed:
# $deadline is such as “*/00/products by 06:30”.
hand_over_ended_late = { $deadline } ended { $by } late on the cycle of { $cycle }.
hand_over_unfinished = { $deadline } has not completed on the cycle of { $cycle }.
hand_over_failures = Failures:
# $time is a time of day, with its date unless that is today's.
hand_over_task_failed = { $failures ->
    [one] { $task } failed ({ $time }).
   *[other] { $task } failed { $failures } times (last { $time }).
}
hand_over_jobs_failed = { $failures ->
    [one] One job named { $task } failed ({ $time }).
   *[other] { $failures } jobs named { $task } failed (last { $time }).
}
hand_over_task_killed = { $task } was killed ({ $time }).
hand_over_not_completed = That run has not completed.
hand_over_some_not_completed = Not all of those runs have completed.
hand_over_being_retried = It is being run again.
hand_over_forced = It was forced complete.
hand_over_completed = It has completed since.
hand_over_findings = Also stands out:
hand_over_more = And { $more } more.
