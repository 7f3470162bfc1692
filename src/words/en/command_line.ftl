### What the command line says of its own. Names of commands, options and variables are not translated.

## A wrong call

cli_compare_takes_no_dates = compare takes its dates from --cycle and --against, and not from --from and --to
cli_to_before_from = --to is before --from
cli_machines_need_strategy = --machines needs --strategy qos or greedy
cli_expected_mapping = expected ROLE=COLUMN, such as start=Began
cli_expected_status = expected WORD=OUTCOME, such as WARN=complete

## Files. A cause is the system's own message.

cli_standard_input = standard input
cli_not_opened = It could not be opened: { $cause }.
cli_folder_not_listed = { $cause }.
cli_empty_folder = The folder holds no file.

## Each of these follows a refusal, and names the option that answers it.

cli_remedy_columns = Name them as in: --map task=COLUMN --map start=COLUMN --map end=COLUMN
cli_remedy_no_header = Name them in order, as in: --columns JobID,JobName,State,Start,End
cli_remedy_date_order = Say which with --dates day-first or --dates month-first.
cli_remedy_decimal_mark = Say which mark the decimals have with --decimal comma or --decimal point.
cli_remedy_encoding = Name its encoding, as in: --encoding gb18030, windows-1252 or utf-16le
cli_remedy_status = Say what a status means, as in: --status '{ $word }=complete'
cli_remedy_login = They come from RUNLENS_USER and RUNLENS_PASSWORD, or RUNLENS_API_KEY.

## Reading from Elasticsearch or OpenSearch

cli_progress = { $done } of { $total } { $total ->
    [one] message
   *[other] messages
}

## Writing a snapshot

cli_output_is_input = { $file } is one of the files to read, so it is left as it is. Give -o another name, outside any folder that is read.
cli_output_is_no_snapshot = { $file } exists and is no snapshot, so it is left as it is. Give -o the name of the snapshot to write, such as -o week.runlens.

## The present

cli_not_a_time = { $option } “{ $value }” is no date and time. Write it as 2026-10-25T05:55Z, or as 2026-10-25T05:55 for the zone of --zone.
cli_since_after_now = --since is later than now
cli_no_clock = The system's clock is not between 1970 and 2200, so give the time with --now.
cli_state_not_opened = { $file } could not be used for --state: { $cause }.
cli_state_is_something_else = { $file } exists and is not the state of a check, so it is left as it is. Give --state a file of its own.
