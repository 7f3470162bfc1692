findings_heading = 需要关注
findings_note = 每个任务与其自身的历史相比。等待重试的排在最前，其余按损失的时间排序。
findings_note_of_cluster = 导致作业失败的节点、变长的排队、触及限额的作业，以及远超用量的申请。
findings_none_in_cluster = 针对集群的规则均无发现。每条规则都需要多个作业；判断申请过量还需要 CPU 时间或峰值内存，判断排队变长则需要一周以上的作业。
findings_heading_of_jobs = 异常作业
findings_note_of_jobs = 每个作业与其他同名作业相比。等待重试的排在最前，其余按损失的时间排序。
findings_too_little_known_of_jobs = 数据太少：至少要有{ $runs }个同名作业才能得知平时的情况，没有一个作业名达到。
findings_none_in_job_names = { $all }个作业名中有{ $names }个的作业数足以判断，均未见异常。
findings_show_jobs = 在“用量”中查看这些作业
findings_working = 正在分析各任务的历史…
findings_none_in_tasks = { $tasks }个任务均未见异常。
findings_too_little_known = 数据太少，无法判断异常：至少要运行{ $runs }次才能得知平时的情况，没有一个任务达到。
findings_too_few_runs = 有{ $tasks }个任务运行次数太少，无法得知平时的情况。

findings_table = 发现
findings_dependencies_table = 依赖关系
findings_no_dependencies = 没有已知的依赖关系。依赖关系来自文件中的 suite.def，或由一周以上的时次推断。

findings_kind_late = 偏晚
findings_kind_slow = 偏慢
findings_kind_shift = 突变
findings_kind_drift = 渐增
findings_kind_flaky = 不稳定
findings_kind_failed = 失败
findings_kind_failures = 多次失败
findings_kind_stuck = 卡住
findings_kind_missing = 未运行
findings_kind_waste = 浪费
findings_kind_queue = 排队

## Late, slow, shift and drift

findings_started_late = { $date }比平时晚{ $delay }开始。
findings_started_late_after_queue = { $date }排队{ $wait }，比平时晚{ $delay }开始。
findings_kept_starting_late = 自{ $date }起有{ $cycles }个时次比平时晚约{ $delay }开始。
findings_ran_long = { $date }运行了{ $longest }，平时为{ $usual }。
findings_ran_long_on_cycles = 自{ $date }起有{ $cycles }个时次偏慢，最长运行了{ $longest }，平时为{ $usual }。
findings_ran_long_in_runs = 自{ $date }起有{ $runs }次运行偏慢，最长运行了{ $longest }，平时为{ $usual }。
findings_overran = { $date }比平时多运行了{ $excess }。
findings_retried = { $date }因重新运行而多用了{ $lost }。
findings_retried_after_failure = { $date }因失败后重新运行而多用了{ $lost }。
findings_retried_after_kill = { $date }因被终止后重新运行而多用了{ $lost }。
findings_longer_since = 自{ $date }起运行时长变长：从{ $before }变为{ $after }。
findings_shorter_since = 自{ $date }起运行时长变短：从{ $before }变为{ $after }。
findings_drifted = 自{ $date }起运行时长逐渐增加，每天增加{ $rate }：从{ $before }变为{ $after }。
findings_will_double = 照此速度，到{ $doubled }将翻一倍。
findings_has_doubled = 到{ $doubled }已翻了一倍。

## Flaky and failed

findings_fails_often = { $runs }次运行中有{ $failed }次出现失败，{ $never ->
    [0] { "" }
   *[other] 其中{ $never }次最终未完成，
}{ $attempts }次尝试共损失{ $lost }。
findings_group_fails_often = 自{ $date }的这个作业起，{ $group } 的{ $jobs }个作业中有{ $failed }个失败，损失{ $lost }。
findings_killed = { $date }被终止，最终未完成。
findings_never_completed = { $cycles ->
    [1] { $date }
   *[other] 自{ $date }起在{ $cycles }个时次中
}失败{ $failures }次，最终未完成。
findings_forced_complete = { $cycles ->
    [1] { $date }
   *[other] 自{ $date }起在{ $cycles }个时次中
}失败{ $failures }次，后被强制完成。
findings_not_retried = { $runs ->
    [1] { $date }
   *[other] 自{ $date }起在{ $runs }次运行中
}失败{ $failures }次，目前尚未重试。
findings_still_failing = { $failures ->
    [1] { $date }失败，损失{ $lost }，此后一直未完成。
   *[other] 自{ $date }起失败{ $failures }次，损失{ $lost }，此后一直未完成。
}

## Failures

findings_failures_on_node = 自{ $date }的这次起，{ $node } 上的{ $attempts }次尝试中有{ $failures }次失败，损失{ $lost }，而其他节点的失败少得多。
findings_failures_in_burst = 自{ $date }的这次起，{ $length }内有{ $tasks }个任务的{ $failures }次尝试失败，损失{ $lost }。
findings_failures_of_group = 自{ $date }的这次起，{ $group } 的{ $attempts }次尝试中有{ $failures }次失败，损失{ $lost }。
findings_failures_with_reason = 自{ $date }的这次起，{ $tasks }个任务的{ $failures }次尝试因同类原因失败，损失{ $lost }。
findings_failures_of_task = 自{ $date }起，{ $attempts }次尝试中有{ $failures }次失败，损失{ $lost }。
findings_failed_besides = 另有{ $failures }次失败，已列入其他发现。
findings_failures_of_all = 自{ $date }的这次起，全部{ $attempts }次尝试中有{ $failures }次失败，损失{ $lost }。
findings_further_failures = 自{ $date }的这次起，全部{ $attempts }次尝试中另有{ $failures }次失败，损失{ $lost }。

## On a cluster

findings_jobs_failed_on_node = 自{ $date }起，{ $node } 上的{ $jobs }个作业中有{ $failures }个失败，{ $users ->
    [0] { "" }
   *[other] 涉及{ $users }个用户，
}而其他节点的失败少得多。
findings_jobs_failed_in_spell = { $when }，{ $node } 上的{ $jobs }个作业中有{ $failures }个失败，{ $users ->
    [0] { "" }
   *[other] 涉及{ $users }个用户，
}而其他节点的失败少得多。
findings_on_date = { $date }的一段时间内
findings_between_dates = { $date }至{ $last }
findings_jobs_failed_in_burst = { $date }，{ $users ->
    [0] { "" }
   *[other] { $users }个用户的
}{ $failures }个作业在{ $length }内相继失败。
findings_jobs_of_user_failed = 自{ $date }起，{ $user } 提交的{ $jobs }个作业中有{ $failures }个失败。
findings_jobs_failed_alike = 自{ $date }起，{ $failures }个作业因同类原因失败。
findings_jobs_failed = 自{ $date }起，提交的全部{ $jobs }个作业中有{ $failures }个失败。
findings_further_jobs_failed = 自{ $date }起，提交的全部{ $jobs }个作业中另有{ $failures }个失败。
findings_jobs_failed_besides = 另有{ $failures }个失败，已列入其他发现。
findings_timed_out = { $jobs ->
    [1] 一个大作业因达到时限而被结束。
   *[other] { $jobs }个作业因达到时限而被结束。
}
findings_out_of_memory = { $jobs ->
    [1] 一个大作业内存不足。
   *[other] { $jobs }个作业内存不足。
}
findings_all_of_user = 全部是 { $user } 的作业。
findings_most_of_user = 其中{ $jobs }个是 { $user } 的作业。
findings_cost_in_core_hours = 共消耗{ $hours }核时。
findings_cost_in_run_time = 共运行了{ $lost }。
findings_asked_too_many_cores = { $asker } 的{ $jobs }个已完成作业只用到所申请核数的{ $used }，闲置{ $hours }核时，占总量的{ $share }。
findings_asked_too_much_memory = { $asker } 的{ $jobs }个已完成作业峰值时只用到所申请内存的{ $used }，闲置部分占全部作业所占内存的{ $share }。
findings_suggested_request = 它们最多申请了{ $requested }，而{ $suggested }即可满足其中的{ $fitted }。
findings_queue_grew = 自{ $date }起，一般用户的作业要排队{ $after }，此前为{ $before }。
findings_queue_of_partition_grew = 自{ $date }起，一般用户在 { $partition } 分区的作业要排队{ $after }，此前为{ $before }。

## Stuck and missing

findings_never_started = { $date }已提交，但一直未开始。
findings_never_ended = { $date }一直未报告结束，平时运行{ $usual }。
findings_still_waiting = { $date }已等待{ $so_far }仍未开始，平时等待{ $usual }。
findings_still_running = { $date }已运行{ $so_far }仍未结束，平时为{ $usual }。
findings_missed_cycles = { $cycles ->
    [1] { $date }未运行。
   *[other] 自{ $date }起有{ $cycles }个时次未运行。
}
findings_stopped_running = 自{ $date }起不再运行。

## What follows one of the sentences above

findings_job = 作业号为 { $id }。
findings_job_of_user = 作业号为 { $id }，属于 { $user }。
findings_first_job = 第一个的作业号为 { $id }。
findings_first_job_of_user = 第一个的作业号为 { $id }，属于 { $user }。
findings_reason = 原因是“{ $reason }”。
findings_main_reason = 主要原因是“{ $reason }”。
findings_partly_within_filters = 筛选范围内有{ $failures }次尝试失败，损失{ $lost }。就全部已加载的数据而言：{ $whole }
findings_jobs_partly_within_filters = 这些作业中有{ $failures }个在筛选范围内。就全部已加载的数据而言：{ $whole }
findings_wider_than_filters = 就全部已加载的数据而言：{ $whole }
findings_upstream = 它不在筛选范围内，但影响了范围内的{ $tasks }个任务。
findings_also_affected = 另有{ $tasks }个任务情况相同。
findings_also_missing = 另有{ $tasks }个任务也未运行。
findings_held_up = 它耽误了{ $tasks }个任务。
findings_blocked = 其后的{ $tasks }个任务未运行。
