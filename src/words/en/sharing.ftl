### Share, and the tables that Export offers in full. The words between two { $bold } are set in bold.

share_button = Share
share_title = Share this view
export_button = Export
export_title = Export

## What the link is to hold

share_kinds = What it holds
share_kind_data = The view with its data
share_kind_hosted = The view of hosted files
share_kind_view_alone = The view alone
share_kind_cluster = The view of the cluster
share_hosted_addresses = Addresses of the files, with spaces between
share_include_reasons = Include reasons, ecFlow labels and raw lines, which can hold passwords
share_neutral_names = Replace task, user and node names with neutral ones, and accounts, partitions and further columns too

## The link. Those with “would” are shown while there is no link to copy.

share_link = Link
share_copy = Copy
share_copied = The link is copied.
share_copy_is_stale = The link has changed, and the clipboard still holds the earlier one. Copy it again.
share_copy_by_hand = The link is selected. Press Ctrl + C to copy it.
share_length = { $count } { $count ->
    [one] character
   *[other] characters
}.
# $contents is a list of the entries in packing.ftl that begin with “contents_”.
share_holds_data = It holds { $contents }.
share_would_hold_data = It would hold { $contents }.
share_packing = It would hold what is being packed….
share_holds_hosted = It holds the view, and the addresses of the files. Their host must serve them without a login.
share_would_hold_hosted = It would hold the view, and the addresses of the files. Their host must serve them without a login.
share_holds_cluster = It holds the view, and the cluster’s address and query. The receiver brings their own login.
share_would_hold_cluster = It would hold the view, and the cluster’s address and query. The receiver brings their own login.
share_holds_view_alone = It holds the view, and no data. The receiver opens the same files.

## Where a link differs from its view. These follow share_holds_data.

share_beyond_filter = { $count ->
    [one] One attempt does not pass the filters, and is there because the view rests on it.
   *[other] { $count } of the attempts do not pass the filters, and are there because the view rests on them.
}
share_beyond_for_findings = That is every job, with { $count } that { $count ->
    [one] does
   *[other] do
} not pass the filters, because the findings compare each user and node with all the others.
share_beyond_for_room = { $count ->
    [one] One job does not pass the filters, and is there
   *[other] { $count } of the jobs do not pass the filters, and are there
} to show whether the cluster had room.
share_holds_whole_tables = That is all of them, whatever the filters.
share_lacks_findings = The receiver will not see the findings, or whether the cluster had room.
share_lacks_other_tasks = The receiver’s table of all tasks will list no others.

## A link that is too long, and buttons for views that make a shorter one

share_too_long_for_chat = { $bold }Too long for chat.{ $bold } Some chat tools and mail clients cut a link of more than { $limit } characters.
share_too_long_for_browsers = { $bold }Too long for chat.{ $bold } That is too much for a link: browsers would not open it.
share_too_long_advice = Show less with the filters, or send a snapshot.
share_too_long_whatever_the_filters = The filters do not shorten a link to this view, but you can send a snapshot.
share_only_tasks = Only { $path }
share_only_days = Only { $days }
share_usage_instead = Share Usage instead

## Snapshots and other files that the engine writes

share_snapshot_note = A snapshot is a small file with this view and all of the data. Neither it nor a link passes through any server.
share_save_snapshot = Save a snapshot
share_writing = Writing { $file }…
share_saved = Saved { $file }, of { $size }.

## Export

export_charts = Charts
export_tables = Tables
export_headline = Headline figures
export_column_figure = Figure
export_column_value = Value
export_column_note = Note
# The heading of a column of durations that is repeated in seconds.
export_column_in_seconds = { $column } (s)
export_as_shown = As the page shows it
export_all_rows = All rows, with plain numbers and times in UTC
export_all_rows_with_zone = All rows, with plain numbers and timestamps in UTC. Times of day are in { $zone }

## Which data an export shows

provenance_files = The files are { $files }.
provenance_files_and_more = The files are { $files } and { $count } more.
# $filters is a list of provenance_name and filter_condition.
provenance_filters = Filtered by { $filters }.
provenance_name = “{ $name }”
provenance_headline_counts_all = The headline figures count all attempts of the tasks that pass.
provenance_task_counts_all = The filters pick the tasks, and a task’s times count all of its attempts.
# This quotes simulator_side_real.
provenance_simulated = All figures are simulated, unless they are marked “As it ran”.
provenance_period = Only { $days }.
provenance_from = Only from { $day } on.
provenance_until = Only up to { $day }.
provenance_all_dates = The data covers { $days }.
provenance_dates_of_cycles = The dates are those of the cycles.
provenance_dates_in_zone = The dates are those of { $zone }.
# $settings is a list of the entries in plan.ftl that begin with “plan_setting_”.
provenance_settings = Planned with { $settings }.
provenance_zoom = Zoomed to the time from { $from } to { $to }.

## The titles of the tables that hold every row

full_table_findings = Findings
full_table_reasons = Every reason
full_table_attempts = Attempts
full_table_tasks = Every task
full_table_changes = Every change
full_table_resources = Every resource
full_table_run_time = Run time of every family or task
full_table_unfinished = Every unfinished task
full_table_groups = Every group’s statistics
full_table_breaches = Every task behind a verdict
full_table_pilots = Every pilot
full_table_timeouts = Every timeout

## An address that cannot be opened

link_too_new = This link was made by a newer Runlens (link version { $version }). Reload the page, or ask for the site to be updated.
link_damaged = This link is damaged: “{ $pair }” cannot be read.
