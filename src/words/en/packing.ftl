### Snapshots and links

## Why one is refused

snapshot_cut_short = It is cut short. A mail client may have broken the link, or the download stopped: ask for it again.
snapshot_checksum = It is damaged: its checksum does not fit its content. Ask for it again.
snapshot_content = It is damaged: its content is not what Runlens writes.
snapshot_too_new = It was made by a newer Runlens (format { $version }). Reload the page, or have Runlens updated.
snapshot_unknown_section = It was made by a newer Runlens, and cannot be shown without a part that this one does not know. Reload the page, or have Runlens updated.
snapshot_too_large = It unpacks to more than the limit of { $limit }.
snapshot_too_many_attempts = It takes the data past the limit of { $millions } million attempts.
snapshot_out_of_memory = There is not enough memory for it.

## What its receiver is told

snapshot_skipped_sections = It was made by a newer Runlens, and { $count ->
    [one] one part of it is
   *[other] { $count } parts of it are
} not shown here. Reload the page, or have Runlens updated.
snapshot_of_summary = It was made from a cluster’s summary: its times are cut to the millisecond, and it has no events, meters or labels, nor job ids of runs that went well.
snapshot_hidden_warning = One of its files may have been incomplete. The sender has the details.
snapshot_warning_of_file = Its source { $file } had a warning. { $warning }
snapshot_hidden_cost_error = The list of work has a fault. The sender has the details.
snapshot_renamed = Renamed data
snapshot_renamed_attempts = Renamed data · { $count } { $count ->
    [one] attempt
   *[other] attempts
}

## What it holds. The entries that begin with “contents_” are joined into one list.

snapshot_packed = Packed { $contents }.
join_contents = { $first }; { $second }
contents_nothing = the view, and no data
contents_log = { $attempts } { $attempts ->
    [one] attempt
   *[other] attempts
} of { $tasks } { $tasks ->
    [one] task
   *[other] tasks
}, { $days }
contents_dispatched = { $count } dispatched { $count ->
    [one] task
   *[other] tasks
}
contents_samples = { $count } server { $count ->
    [one] sample
   *[other] samples
}
contents_pilots = { $count } { $count ->
    [one] pilot
   *[other] pilots
}
contents_listed = { $count } listed { $count ->
    [one] task
   *[other] tasks
}
contents_machines = { $count } { $count ->
    [one] machine
   *[other] machines
}
contents_listed_nodes = { $count } listed { $count ->
    [one] node
   *[other] nodes
}
contents_scenarios = { $count } { $count ->
    [one] scenario
   *[other] scenarios
}
