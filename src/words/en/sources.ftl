### Loading files on the page, and saying how they were read. The words between two { $bold } are set in bold.

## The headline of what is loaded. $name is a file's name or sources_count_files, and the others are counts with their noun.

sources_headline = { $name } · { $records }
sources_headline_with_tasks = { $name } · { $records } · { $tasks }
sources_title_of_extract = { $headline } (only { $contents })
sources_count_files = { $count } { $count ->
    [one] file
   *[other] files
}
sources_count_records = { $count } { $count ->
    [one] record
   *[other] records
}
sources_count_attempts = { $count } { $count ->
    [one] attempt
   *[other] attempts
}

## The progress of a load

load_progress = Progress
load_starting = Starting…
load_restoring = Bringing back your data…
load_fetching = Fetching { $file }…
# The host has not said how large the file is. $done is a size such as “12 MB”.
load_fetching_unsized = Fetching { $file }: { $done }…
load_reading = Reading { $file }…
load_assembling = Putting the attempts together…
load_bytes_done = { $done } of { $total }
load_messages_done = { $done } of { $total } { $total ->
    [one] message
   *[other] messages
}

## What stands for a file's name, as in “The link was not loaded.”

load_name_of_link = The link
load_name_of_saved = Saved in this browser
load_name_of_all_data = The data

## Why a load fails. $cause is the browser's own message.

load_no_room = The browser has no room for it: { $cause }.
load_unreadable = It could not be read: { $cause }.
load_no_full_reader = The part of Runlens that reads zips, workbooks and other encodings could not be fetched. Check the connection, reload the page, and add the file again.
load_drop_again = The page no longer has this file: it has changed on disk, or was too large to save in the browser. Drop it again, and it takes the place of its older self, with the same settings.
load_nothing_loaded = Nothing is loaded.
load_engine_stopped = The analysis stopped.

## Picked and dropped files

files_add = Add files
files_drop_here = Drop to read them here, in your browser
files_cannot_open = The browser could not open it.
files_empty_folder = The folder holds no file.

## Why a hosted file cannot be had

fetch_failed = { $address } could not be fetched. Check the address and the network. If it is on another site, that site must use https where this one does, and send the header “Access-Control-Allow-Origin: *”. Or download the file, and drop it here.
fetch_needs_login = { $address } asks for a login (status { $status }). Runlens sends no credentials: download the file, and drop it here.
fetch_not_found = { $address } was not found (status { $status }). Check the address, or ask the sender whether the file has moved.
fetch_bad_status = { $address } answered with status { $status }. Try again later, or ask who runs that site.
fetch_got_web_page = { $address } answered with a web page, most likely a login page. Runlens sends no credentials: download the file, and drop it here.
fetch_broke_off = The download of { $address } broke off. Reload the page to try again.

## The list of sources

sources_title = Sources
# Whole sentences about the file follow it.
sources_about_file = { $bold }{ $file }:{ $bold }
# Each of these two stands above its field.
sources_zone_label = Times with no zone are in
sources_day_start_label = With no cycle given, a day starts at
sources_zone = Source time zone
sources_schedule_label = Schedules follow
sources_schedule_found = the clock that the runs show
sources_schedule_named = the clock of a zone
sources_schedule_zone = Zone of the schedules
sources_remove = Remove
sources_replace = Replace…
sources_skip = Skip
sources_include = Include
sources_answer = Answer
sources_try_again = Try again
sources_column_names = Column names
sources_state_waiting = waits for an answer
sources_state_refused = refused
sources_state_skipped = skipped
# The second and later files that have one name.
sources_numbered_name = { $name } ({ $number })
sources_count_missing = { $count } not loaded
sources_none_loaded = { $count ->
    [one] One file is listed in Sources, and it is not loaded.
   *[other] { $count } files are listed in Sources, and none of them is loaded.
}
# Whole sentences with the cause follow it.
sources_not_read_again = { $bold }{ $file } could not be read again, so nothing has changed.{ $bold }
sources_not_kept = The file itself was not saved in this browser. To read it in another way, drop it again, and it takes this one’s place.
sources_will_replace = Once it is loaded, it takes the place of { $file }. So does any file that you replace it with.
sources_several_zones = Times with no zone are read in different zones, file by file.
# $format is the name of a format, and $records is a count with its noun, such as “6 jobs”.
sources_read = { $format } · { $records } read
sources_read_with_own_zone = { $format } · { $records } read · its times name their zone
sources_read_in_assumed_zone = { $format } · { $records } read · times read as { $zone }
sources_read_in_fixed_zone = { $format } · { $records } read · times were read as { $zone }, which only the files themselves can change
# The heading of the problems that show only when the sources are put together.
sources_in_all = In all
sources_example = Line { $line }: { $cause }
sources_status_means = The status “{ $word }” means
sources_more_examples = and { $count } more

## The settings of one file

settings_title = Settings of this file
settings_zone_kind = Its times with no zone
settings_zone_shared = As for all files
settings_zone_own = In a zone of its own
settings_zone = Zone of this file
settings_date_order = Dates
settings_decimal_mark = Numbers
# The choice that leaves it to Runlens.
settings_as_shown = As the file shows

## Questions about a file

question_title = How should this file be read?
question_skip = Skip this file
question_for_all = { $count ->
    [one] Do the same for the other file with this question
   *[other] Do the same for the { $count } other files with this question
}
question_rivals_file = A file of this name is here already, with other content. This may be a corrected copy of it, or another file.
question_rivals_saved = The saved data that is open cannot be taken apart into its files. If this is one of them, and is read in another way, its attempts would count twice.
question_replace_older = Replace the older file
question_replace_saved = Replace the saved data
question_keep_both = Keep both
question_leave_out = Leave this one out
question_day_first = Day first: 03/04 is 3 April
question_month_first = Month first: 03/04 is March 4
question_decimal_comma = Decimals: 1,250 is one and a quarter
question_decimal_point = Thousands: 1,250 is 1250
question_column_names = Column names in order, with commas between. For sacct, what came after --format
question_read_file = Read the file
question_encoding = Encoding
question_encoding_utf_8 = UTF-8
question_encoding_western = Western European
question_encoding_central = Central European
question_encoding_cyrillic = Cyrillic
question_encoding_simplified = Chinese, simplified
question_encoding_traditional = Chinese, traditional
question_encoding_japanese = Japanese
question_encoding_korean = Korean
question_encoding_utf_16le = UTF-16, little-endian
question_encoding_utf_16be = UTF-16, big-endian

## Picking a table's columns

picker_title = Columns
picker_first_rows = First rows
picker_unnamed_column = Column { $number }
# $roles is a list such as “the task, and the start”.
picker_still_to_choose = Still to choose: { $roles }.
picker_is_remembered = The choice is remembered for files with this header.
picker_read = Read the table
picker_role_task = Task
picker_role_start = Start
picker_role_end = End
picker_role_duration = Duration
picker_role_submit = Submitted
picker_role_status = Status
picker_role_resource = Ran on
picker_role_group = Group
picker_role_cycle = Cycle or date
picker_role_attempt = Attempt
picker_date_of_start = Date of the start
picker_date_of_end = Date of the end
picker_date_of_submit = Date of the submission
picker_unit = Unit of the duration
picker_unit_milliseconds = Milliseconds
picker_unit_seconds = Seconds
picker_unit_minutes = Minutes
picker_unit_hours = Hours
picker_unit_days = Days
