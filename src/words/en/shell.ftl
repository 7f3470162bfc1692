### Everything around the views: the header, the filters, notices and the empty page.
### The words between two { $bold } are set in bold.

## The views

view_overview = Overview
view_compare = Compare
view_deadlines = Deadlines
view_timeline = Timeline
view_task = Task
view_speed_up = Speed up
view_balance = Balance
view_queue = Queue
view_plan = Plan
view_dispatch = Dispatch
view_pilots = Pilots

## The state that a task reached on one cycle, and what the pointer shows on each

badge_initial = initial
badge_initial_hint = No status change on this cycle
badge_submit = submit
badge_submit_hint = Submitted, and not yet started
badge_active = active
badge_active_hint = Started, and not yet ended
badge_complete = complete
badge_complete_hint = Submitted, started and completed, in that order
badge_error = error
badge_error_hint = The first attempt aborted
badge_unknown = unknown
badge_unknown_hint = The status changes came in an unexpected order

## Controls that several views have

shell_close = Close
shell_cancel = Cancel
shell_modes = Mode
shell_all_zones = All zones
# $expected is a clause such as “expected a number”.
field_not_applied = This was not applied: { $expected }.

## In place of a chart

nothing_no_attempt_passes = No attempt passes the filters.
nothing_no_timed_attempt_passes = No attempt with a start and an end passes the filters.
nothing_no_task_passes = No task passes the filters.
nothing_no_pilot_passes = No pilot passes the filters.
nothing_reset_filters = Reset the filters
nothing_no_attempt_in_files = These files hold no attempt to show.
nothing_no_timed_attempt_in_files = These files hold no attempt with a start and an end to show.
nothing_no_task_in_files = These files hold no task to show.
nothing_no_pilot_in_files = These files hold no pilot to show.
# $page is the name of a view.
nothing_open_page = Open { $page }

## The header

shell_product = Runlens
shell_document_title = { $page } · Runlens
header_show_sources = Show the sources
header_problems = { $count } { $count ->
    [one] problem
   *[other] problems
}
header_connect = Connect
header_clear = Clear
header_views = Views
# The button that lists the views that have no tab.
header_more_views = More
header_help = Help

## The filters

filter_tasks = Filter tasks
filter_tasks_placeholder = Filter tasks: text or */glob
# The button that shows the other filters on a narrow screen.
filter_unfold = Filters
filter_first_cycle = First cycle
filter_last_cycle = Last cycle
filter_outcome = Outcome
filter_any_outcome = Any outcome
filter_server = Server
filter_any_server = Any server
filter_display_zone = Display time zone
filter_reset = Reset
filter_conditions = Conditions
# “User: ada”
filter_condition = { $key }: { $value }
filter_remove_condition = Remove the filter “{ $condition }”

## The cycles and the stretch of time that a view sums up

window_cycle = Cycle
window_all_cycles = All of { $days }
window_one_cycle = Cycle of { $day }
window_zoomed = Only { $length } from { $start } { $zone }
window_show_all = Show all

## Notices

notice_dismiss = Dismiss
notice_refused = { $bold }{ $file } was not loaded.{ $bold }
notice_answer_question = Say how to read it
notice_crashed = The analysis stopped. The browser may have run out of memory, or lost its connection to the site. For large files, try fewer of them, or the command line.
notice_load_again = Load again
notice_plan = This is a plan, and not what ran. Its times count from zero, and a cost is shown as that many seconds.
notice_simulation = This is a simulation, and not what ran.
notice_back_to_data = Back to the data
notice_not_saved = This browser’s storage is full or denied, so a reload will not bring this data back. To keep it, save a snapshot from Share.
# $contents is a list of the entries in packing.ftl that begin with “contents_”.
notice_extract = { $bold }This is an extract{ $bold } of { $title }. It holds { $contents }.
notice_extract_among_sources = { $bold }One of the sources is an extract{ $bold } of { $title }. It holds { $contents }.
notice_extract_limits_views = Other views and filters show only this part.
notice_source_zone = Times with no zone are read as { $zone }.
notice_change_zone = Change the source zone

## Long work, such as a plan or a simulation

job_running = Working it out…
job_progress = Working it out: step { $step } of at most { $most }…
job_cancelled = The work was cancelled.
job_restart = Start it again
job_stopped = The work stopped. The browser may have run out of memory: choose fewer tasks, or use the command line.
job_download = Download CSV
job_download_zip = Download zip
job_open_in_timeline = Open in Timeline
job_open_as_data = Open as data

## The empty page

welcome_title = See what ran when, and what was late
welcome_lead = Runlens reads a job scheduler’s log and tells you what needs a look, and why. It shows every task’s timeline and history, how the work was spread, and how it could have been.
welcome_drop = Drop your exports anywhere on this page
welcome_choose_files = Choose files
welcome_samples = Samples
welcome_try_sample = Or try a sample:
welcome_privacy = Files are read in your browser. Nothing is uploaded.
welcome_view_without_data = This address holds a view, but not its data. Open the same files to see it.
welcome_formats = What it reads
welcome_ecflow = ecFlow
welcome_ecflow_about = The server’s own log, or status messages as JSON, from Elasticsearch or Kibana, or as a listing. Add suite.def for its triggers.
welcome_slurm = Slurm
welcome_slurm_about = What sacct prints, in any of its shapes. A job joins the ecFlow attempt that has its id. For each node’s cores, add what “scontrol show nodes” prints.
welcome_schedulers = PBS, Torque, LSF and Grid Engine
welcome_schedulers_about = Their own accounting files: those in server_priv/accounting, logdir/lsb.acct or common/accounting. Traces in the Standard Workload Format open too.
welcome_tables = Any table of tasks
welcome_tables_about = CSV, TSV or xlsx. Airflow’s, Cylc’s, Nextflow’s and Batsim’s just open, and for others you pick the columns. A list of costs, or of machines, opens in Plan.
# The terminal is a container port.
welcome_dispatch = A terminal’s dispatch table
welcome_dispatch_about = With English or Chinese headers. It is audited against T/CPHA 19-2023, and can be simulated again.
welcome_pilots = Pilot jobs
welcome_pilots_about = Their logs, single or joined, to see what idles and which timeout would be better.
welcome_archives = As you have them
welcome_archives_about = Gzipped, zipped, a whole folder, or a .runlens snapshot. Several files and formats make one data set.

## The samples: each one's button, and the line that is shown while it is loaded

sample_ecflow = An ecFlow month
sample_ecflow_caption = Sample: four weeks of a scripted demonstration suite on a real ecFlow server. It is no centre’s production data, and its Slurm jobs are made up.
sample_slurm = A Slurm month
sample_slurm_caption = Sample: a made-up month on a cluster of 16 nodes, with a bad node and a user who asks for too much.
sample_nextflow = A Nextflow run
sample_nextflow_caption = Sample: the made-up trace of a pipeline with five processes.
sample_work_orders = A lopsided batch
sample_work_orders_caption = Sample: 29 made-up work orders, dealt in turn to five instances.
sample_needs = Tasks for machines
sample_needs_caption = Sample: 36 made-up tasks with deadlines and other needs, and six machines.
sample_terminal = A port’s dispatcher
sample_terminal_caption = Sample: two simulated minutes of a container terminal, in which a server fails at the peak. It is no port’s data.
sample_pilots = A week of pilot jobs
sample_pilots_caption = Sample: a made-up week of one user’s pilot jobs.
sample_clear_and_open = Clear, and open the sample

## The data sets that this browser has saved

recent_title = Recent, saved in this browser
recent_list = Recent data sets
recent_details = Saved { $time }, local time · { $size }
recent_details_of_link = Saved { $time }, local time · { $size } · from a link
# This is no text to translate. It is the language tag by whose rules the browser writes $time in the two above.
recent_time_locale = en-GB
recent_forget = Forget
recent_forget_one = Forget { $title }
recent_forget_all = Forget all
recent_open_elsewhere = It is kept while another tab has it open. If you forget it, that tab is empty after a reload.
recent_forget_anyway = Forget anyway
recent_forget_one_anyway = Forget anyway: { $title }
