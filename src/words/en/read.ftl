### Why a file is refused, what was wrong with its records, and what was assumed.
###
### "It" is the file, whose name stands before each sentence. Names of columns, fields and options are not translated.

## Limits

advice_too_much = Export a shorter period.
advice_too_much_for_browser = That is more than a browser can hold. Have “runlens pack” write a snapshot of a part, with --from, --to or --task, and open that.
read_refusal_too_many_attempts = It takes the data past the limit of { $millions } million attempts.
read_refusal_out_of_memory = There is not enough memory for it, although the limit is { $millions } million attempts.
read_refusal_too_many_rows = It has more rows than a list’s limit of { $limit }.
read_refusal_too_many_archives = It is packed deeper than the limit of { $limit } archives. Unpack it first.
read_refusal_too_many_nodes = Line { $line } lists more nodes than the limit of { $limit }.
read_refusal_too_many_array_elements = Line { $line } lists more array elements than the limit of { $limit }.
read_refusal_record_too_long = The record on line { $line } is longer than the limit of { $mebibytes } MiB.
read_refusal_json_too_deep = The JSON on line { $line } is nested deeper than the limit of { $limit }.
read_refusal_zip_too_large = A zip from a pipe or inside another archive cannot be streamed, and is larger than the limit of { $mebibytes } MiB.
read_refusal_workbook_too_large = The workbook’s list of texts cannot be streamed, and is larger than the limit of { $mebibytes } MiB.

## A file that cannot be read

# The cause is the system's own message.
read_refusal_unreadable = It could not be read: { $cause }.
read_refusal_zip_damaged = It could not be read: the zip or workbook is cut off or damaged.
read_refusal_not_utf8 = Its text is not UTF-8. A Chinese Excel saves CSV as GB18030, and a Western one as Windows-1252.
read_found_utf16 = Found what may be UTF-16 text with no byte-order mark.
read_warning_archive_cut_off = The archive is cut off. What came before the cut is loaded.
read_warning_not_utf8 = Some of its text is not UTF-8, and is shown with “�”. Name the file’s encoding to have it read.

## A file of no known format. The last of these follows any of the others.

read_found_empty_file = Found an empty file.
read_found_empty_archive = Found an empty archive or workbook.
read_found_old_excel = Found an old or encrypted Excel file, which must be saved as xlsx or CSV.
read_found_other_archive = Found an archive that is neither gzip nor zip, and must be unpacked first.
read_found_document = It is an office document, and no xlsx workbook. Save its table as xlsx or CSV.
read_found_tar = Found a tar archive, which must be unpacked first.
read_found_web_page = Found a web page, such as a login page, in place of the file.
read_found_binary = Found binary data.
read_found_other_json = Found JSON of another kind, which starts “{ $start }”.
read_found_other_text = Found text that starts “{ $start }”.
read_refusal_expected_formats = Expected an ecFlow log or status messages, Slurm’s sacct output, the accounting of PBS, Torque, LSF or Grid Engine, an SWF trace, or a table with columns such as task, start and end, or task and cost.

## A file with no usable record. These follow each other in this order.

read_found_nothing_usable = Found nothing usable in it, read as “{ $format }”.
# The problem is one from problems.ftl.
read_refusal_problem = { $problem }.
read_refusal_problem_with_example = { $problem } (line { $line }: { $cause }).
read_refusal_expected_record = { $record ->
    [message] Expected at least one message that tells of a task and its times.
    [line] Expected at least one line that tells of a task and its times.
    [job] Expected at least one job that tells of a task and its times.
    [scenario] Expected at least one scenario that tells of a task and its times.
    [node] Expected at least one node that tells of a task and its times.
    [attempt] Expected at least one attempt that tells of a task and its times.
    [host] Expected at least one node.
   *[row] Expected at least one row that tells of a task and its times.
}
read_refusal_export_with = Export it with: { $command }

## Values. Each cause is a clause that follows a line's number, as in “line 7: start is missing”.

read_cause_value = { $field } is “{ $value }”
read_cause_missing = { $field } is missing
read_cause_not_a_time = { $field } is “{ $value }”, not a time such as 2026-10-12T04:51:15Z
read_cause_not_a_date = { $field } is “{ $value }”, not a date such as 2026-10-12
read_cause_not_a_length = { $field } is “{ $value }”, not a length of time such as 95, 1m 35s or 00:01:35
read_cause_not_a_number = { $field } is “{ $value }”, not a number
read_cause_time_without_date = { $field } is “{ $value }”, a time of day with no date
read_cause_past_limit = { $field } is “{ $value }”, past the limit of 10¹²
read_cause_must_not_be_negative = { $field } is “{ $value }”, and must be 0 or more
read_cause_must_be_positive = { $field } is “{ $value }”, and must be above 0
read_cause_must_be_at_least_one = { $field } is “{ $value }”, and must be 1 or more
read_cause_must_be_fraction = { $field } is “{ $value }”, and must be from 0 to 1
read_cause_must_be_amount = { $field } is “{ $value }”, and must be from 0 to 10¹⁵
read_cause_must_be_one_to_three = { $field } is “{ $value }”, and must be 1, 2 or 3
read_cause_must_be_one_to_four = { $field } is “{ $value }”, and must be 1, 2, 3 or 4
read_cause_must_be_one_to_five = { $field } is “{ $value }”, and must be from 1 to 5
read_cause_ends_before_start = it ends { $length } before it starts
read_cause_starts_before_submit = it starts { $length } before its submit
read_cause_no_time = it has no time at all
read_cause_stops_short = it stops short
read_refusal_date_order = Line { $line } has “{ $value }”, and nothing in the file says whether the day or the month comes first.
read_refusal_decimal_mark = Line { $line } has “{ $value }”, and nothing in the file says whether its comma marks decimals or thousands.
read_remark_day_first = Dates are read with the day first.
read_remark_month_first = Dates are read with the month first.
read_remark_decimal_comma = Numbers are read with a decimal comma.
read_remark_minutes_and_seconds = A duration such as 12:30 is read as minutes and seconds.
read_warning_bad_counts = Some values of { $field } cannot be read as a count, and are taken as empty.
read_warning_bad_values = Some values of { $field } cannot be read, and are taken as empty. The first is on line { $line }.
read_remark_size_without_unit = The numbers in { $field } have no unit, and are left out. To have them read, end the column’s name in their unit, as in “Memory (MB)”.
read_remark_tags_kept = { $count ->
    [one] One further column is kept as a label to filter and group by: { $keys }.
   *[other] { $count } further columns are kept as labels to filter and group by: { $keys }.
}
read_remark_columns_not_kept = { $count ->
    [one] One column is not read: { $columns }.
   *[other] { $count } columns are not read: { $columns }.
} A further column is kept only if it has few values, and no times, free text or secrets.
read_remark_day_numbers = Its times are read as a spreadsheet’s day numbers, in which 46100.5 is noon on 19 March 2026.
read_remark_whole_day_numbers = Its times are whole numbers such as 46100, and are read as seconds from zero, which fall on 1 January 1970. If they are a spreadsheet’s day numbers, format the cells as dates and save it again.
read_remark_zone_in_header = “{ $abbreviation }” in its header is read as the local time of { $zone }, with any summer time there. If that is wrong, set the source zone.
read_remark_durations_in_seconds = A duration that is a bare number is read as seconds. For another unit, end the column’s name in it, as in “Duration (min)”.

## What an option or a field must hold

read_expected_length = expected a length of time up to a year, such as 90, 15m or 1h 30m
read_expected_time_of_day = expected a time of day such as 02:00
read_expected_encoding = expected an encoding such as windows-1252 or gb18030

## Tables

read_refusal_no_header = Found rows of { $fields } { $fields ->
    [one] field
   *[other] fields
} with no header, so the columns’ names are needed.
read_refusal_named_columns_differ = Its rows have { $fields } { $fields ->
    [one] field
   *[other] fields
}, and { $named } { $named ->
    [one] column was
   *[other] columns were
} named.
# What is lacking is a list of one or more of the next three.
read_refusal_unknown_columns = Found a table, but not which of its columns holds { $lacking }.
read_lacking_task = the task
read_lacking_start = the start
read_lacking_end = the end or the duration
# The role is the word that the user typed before the = in --map.
read_refusal_no_mapped_column = It has no column “{ $column }” for the { $role }.
read_refusal_its_columns = Its columns are: { $columns }.
read_refusal_plan_too_long = Found a plan that is too long for a timeline, which shows a cost as that many seconds.
read_remark_usual_names = It is read by the usual names.
read_remark_title = What stands above line { $line } is taken for a title.
read_remark_short_last_value = Its last line has no line break, and a short last value. It may be cut off.
read_remark_no_status_column = It has no column for the status, so every row that ended counts as complete.
read_cause_above_header = it has a time, and stands above the header
read_cause_too_many_fields = it has { $fields } fields, and the header has { $width }
read_cause_lone_field = only one of its { $width } fields is filled

## JSON, and status messages

read_cause_expected_json_object = expected a JSON object
read_cause_record_not_closed = the record is not closed
read_cause_array_not_closed = the file ends before its array does
read_cause_forces_event = it forces an event
read_cause_unknown_forced_state = the forced state in data.args is “{ $value }”
read_cause_expected_listing_line = expected a cycle, a time and a command
read_found_kibana_without_column = Found messages from Kibana with no column { $column }. Add it to the search, and export again.
read_remark_task_named_after_file = The listing names no task, so the task is named after the file.
read_warning_search_not_paged = The search matched { $matched } { $matched ->
    [one] message
   *[other] messages
}, and the file holds only { $held }. Page through the results, or narrow the search.
read_warning_search_incomplete = The search timed out or failed on some shards, so messages may be missing.
read_warning_export_limit = It holds exactly { $count } messages, where exports are cut short. Some are probably missing.

## An ecFlow server's log, and a suite's definition

read_cause_expected_stamp = expected a line that starts with LOG:[ or MSG:[
read_cause_expected_stamp_time = expected a time such as [04:14:00 31.10.2026]
read_cause_expected_state_and_path = expected a state and a path
read_cause_outside_suite = it stands outside any suite
read_cause_path_out_of_suites = a path in the trigger leads out of the suites
read_found_deep_families = Found families nested deeper than the limit of { $limit }, on line { $line }.
read_warning_clock_goes_back = Its clock goes back on line { $line }. If that is the end of summer time, set the source zone.
read_warning_no_endsuite = It ends before its “endsuite”, so some triggers may be missing.

## Slurm

read_found_sacct_without_id = Found sacct output with no column JobID. Export it with: { $command }
read_found_sacct_without_times = Found sacct output with no column Start or End. Export it with: { $command }
read_cause_not_a_job_id = { $field } is “{ $value }”, not an id such as 401
read_cause_bad_node_list = { $field } is “{ $value }”. If it is cut off, export with --parsable2
read_remark_steps = { $count } { $count ->
    [one] step is read as part of its job.
   *[other] steps are read as parts of their jobs.
}
read_remark_steps_without_job = The memory of { $count } { $count ->
    [one] step is left out, since the file lacks its job.
   *[other] steps is left out, since the file lacks their jobs.
}
read_remark_no_task_counts = It has no column NTasks or TRESUsageInTot, so the peak memory of a job with several tasks is only that of the largest.
read_warning_no_state_column = It has no column State, so every job that ended counts as complete.
read_warning_cut_job_ids = Some job ids are cut off, so that jobs and steps may be confused. Export with --parsable2.
read_warning_cut_array_lists = Some lists of array elements are cut off, so waiting jobs are missing. Export with --parsable2, and with SLURM_BITSTR_LEN=0 in the environment.
read_warning_sacct_error = sacct reported an error, so jobs may be missing: { $cause }.
read_warning_sacct_error_without_cause = sacct reported an error, so jobs may be missing: no cause given.

## PBS, LSF, Grid Engine, the Standard Workload Format, and lists of nodes

# These two take the place of a field's name in the causes about values.
read_field_job_id = the job’s id
read_field_host = a host
read_cause_not_a_unix_time = { $field } is “{ $value }”, not a time since 1970 such as 1773734400
read_cause_other_record = it is a record of the type “{ $value }”
read_cause_repeated_job = an earlier line has the same job at the same times
read_cause_expected_pbs_line = expected a line that starts like 03/17/2026 08:00:00;E;401.server;
read_cause_expected_lsf_line = expected a line that starts with "JOB_FINISH"
read_cause_expected_grid_engine_line = expected a job’s fields with colons between them, or as JSON
read_cause_expected_swf_line = expected 18 numbers, or a comment that starts with a semicolon
read_warning_bad_amounts = Some values of { $field } cannot be read, and are taken as empty.
read_remark_arrays_left_out = { $count ->
    [one] { $count } line tells of an array as a whole, and is left out: its elements are the jobs.
   *[other] { $count } lines tell of an array as a whole, and are left out: its elements are the jobs.
}
read_remark_lsf_memory = Where rusage[mem=…] does not say, memory is read as megabytes on each host. That is LSF’s default, which a site can change.
read_remark_parallel_tasks = { $count ->
    [one] { $count } line tells of a task of a parallel job, and is added to that job.
   *[other] { $count } lines tell of tasks of parallel jobs, and are added to those jobs.
}
read_warning_tasks_without_job = { $count ->
    [one] { $count } task of a parallel job is left out, since its job does not end in this file.
   *[other] { $count } tasks of parallel jobs are left out, since their jobs do not end in this file.
}
read_remark_first_host_only = It names only the first host of some jobs with several slots, so all their slots are shown on that host.
read_remark_swf_no_start = Its header has no UnixStartTime, so its times count from zero.
read_remark_swf_zone = Its days are those of { $zone }, as its header says.
read_remark_swf_no_status = A job with a run time and no status counts as complete.
read_remark_swf_no_wait = A job with no wait time is shown as starting at its submit time, and has no wait.
read_warning_nodes_without_cores = It does not give every node’s cores, so it cannot give the cluster’s capacity. Export it with: { $command }

## Airflow

read_remark_earlier_tries_missing = It lacks the try before { $count } { $count ->
    [one] retry
   *[other] retries
}, and so those failures. Airflow 2.10 to 3.3 keeps earlier tries in the table task_instance_history. Add an export of that too.
read_warning_airflow_not_paged = The request matched { $matched } task instances, and the file holds only { $held }. Page through them with offset.

## Lists to plan with. The format is the name of one of the three lists in formats.ftl.

read_found_empty_list = Found a { $format }, but no rows.
read_found_list_with_bad_rows = Found a { $format }, but not every row can be planned with.
read_refusal_costs_in_log = The costs in { $file } cannot be planned with.
read_refusal_bad_row = Line { $line }: { $cause }.
read_refusal_more_bad_rows = And { $count } more.
read_cause_in_named_row = for “{ $name }”, { $cause }
read_cause_repeated_machine = the machine is “{ $name }”, as in an earlier row
read_remark_empty_count = An empty count of resources or tools is taken as 0.
read_warning_total_row = A row that is called Total or Subtotal is not planned.
read_warning_repeated_names = { $count ->
    [one] The name “{ $name }” is listed more than once. Each of its rows is planned.
   *[other] { $count } rows repeat a name that is listed already, such as “{ $name }”. Each row is planned.
}
read_warning_unused_columns = These columns are not used: { $unused }. These are absent, and take their default: { $absent }.

## A terminal's tables. The standard is T/CPHA 19-2023.

read_cause_unknown_term = { $field } is “{ $value }”, not one of { $terms }
read_cause_unknown_content = { $field } is “{ $value }”, which the standard does not name, and there is no class
read_cause_repeated_value = { $field } is “{ $value }”, as in an earlier row
read_cause_time_out_of_order = { $field } is { $length } before { $previous_field }
read_remark_status_from_times = Where a row has no status, its times say how far it came, and one that ended counts as complete.

## Pilots' logs

# It takes the place of a field's name in the causes about values.
read_field_time = the time
read_cause_expected_pilot_line = expected DAEMON START, START #, END # or DAEMON END
read_cause_no_pilot_start = no DAEMON START comes before it
read_cause_before_pilot_start = it lies before its pilot’s start
read_cause_before_script_start = it lies before its script’s start
read_cause_before_script_line = it lies before a script’s line
read_cause_script_started_before = #{ $number } has started in this pilot before
read_cause_script_ended_before = #{ $number } has ended before
read_cause_script_never_started = END #{ $number } has no START

## Scenarios. Each cause follows the path of a field, as in “servers[0].address: is missing.”

read_found_bad_scenario = Found a scenario that cannot be run.
read_scenario_error = { $cause }.
read_scenario_error_in_field = { $field }: { $cause }.
# This one has no field.
read_scenario_broken_json = Its JSON is broken: { $cause }
read_scenario_newer_version = version { $version } is for a newer Runlens, and this one reads version { $own }
read_scenario_wrong_version = must be { $own }, the version of the format
read_scenario_missing = is missing
read_scenario_no_number = is “{ $value }”, and must be a number
read_scenario_no_whole_number = is “{ $value }”, and must be a whole number that is not negative, and at most { $most }
read_scenario_out_of_range = is { $value }, and must be from { $least } to { $most }
read_scenario_too_many_entries = has more entries than the limit of { $limit }
read_scenario_too_many_tasks = gives about { $tasks } tasks at these rates, and the limit is { $limit }
read_scenario_no_servers = must have at least one
read_scenario_no_work = must have at least one entry, unless replay is true
read_scenario_bad_start = must be a time such as 2026-03-17T08:00:00Z
read_scenario_unknown_server = is “{ $address }”, and no server has that address
read_scenario_repeated_server = is “{ $address }”, as an earlier server’s is, with the same port
read_scenario_needs_class = is needed, since the standard does not name the content “{ $content }”
read_scenario_no_able_server = is “{ $content }”, which no server can run
read_scenario_no_gpu = is true, and no server that can run it has a GPU
