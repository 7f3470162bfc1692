### The formats that Runlens reads, and what their records are called.

## Names. Each stands alone on a file's card, and between quotation marks in a refusal.

format_server_log = ecFlow server log
format_suite = ecFlow suite definition
format_scenario = dispatch scenario
format_pilots = pilot log
format_messages = ecFlow status messages
format_sacct_json = Slurm sacct JSON
format_listing = ecFlow status messages as a text listing
format_kibana = ecFlow status messages from Kibana
format_sacct = Slurm sacct output
format_pbs = PBS or Torque accounting log
format_lsf = LSF accounting file
format_grid_engine = Grid Engine accounting file
format_swf = Standard Workload Format trace
format_node_list = list of Slurm nodes
format_dispatch = dispatch table
format_samples = samples of servers
format_servers = table of servers
format_machines = list of machines
format_requests = list of tasks with needs
format_work_list = list of work
format_deadlines = table of deadlines
format_airflow = Airflow task instances
format_cylc = Cylc jobs
format_nextflow = Nextflow trace
format_batsim = Batsim jobs
format_runlens = Runlens attempts
format_plan = Runlens plan
format_table = table of tasks
format_elasticsearch = ecFlow status messages from Elasticsearch
# In these two, the cluster is one of Elasticsearch or OpenSearch.
format_cluster = ecFlow status messages from a cluster
format_summary = a cluster’s summary of ecFlow status messages
format_snapshot = Runlens snapshot

## How many records a file holds

format_count_messages = { $count } { $count ->
    [one] message
   *[other] messages
}
format_count_lines = { $count } { $count ->
    [one] line
   *[other] lines
}
format_count_jobs = { $count } { $count ->
    [one] job
   *[other] jobs
}
format_count_rows = { $count } { $count ->
    [one] row
   *[other] rows
}
format_count_scenarios = { $count } { $count ->
    [one] scenario
   *[other] scenarios
}
# A node is a suite, a family or a task of ecFlow, or a cluster’s computer.
format_count_nodes = { $count } { $count ->
    [one] node
   *[other] nodes
}
format_count_attempts = { $count } { $count ->
    [one] attempt
   *[other] attempts
}
