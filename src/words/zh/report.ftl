## The dialog

report_button = 报告
report_working = 正在整理报告内容…
report_sections = 章节
report_period = 报告涵盖{ $period }，并采用当前的筛选条件。
report_set_dates = 如需对比，请把筛选日期设为数据中较晚的一段。
report_include_reasons = 包含失败原因（其中可能有密码）
report_about_file = 一个 HTML 文件，离线即可打开，适合 A4 打印。
report_save = 保存报告
report_note = 交班记录
report_about_note = 最近24小时的情况，可直接发到聊天群。
report_copy = 复制为文本
report_copied = 交班记录已复制。
report_copy_by_hand = 交班记录已选中，请按 Ctrl + C 复制。

## Why there is no report

report_needs_log = 这些文件中没有运行、作业或调度任务，无法生成报告。请添加日志或记账导出文件。
report_outside_dates = 所选日期不在文件的范围内。文件涵盖{ $days }。
report_outside_days_of_jobs = 这些日期没有作业运行。文件中的作业运行于{ $days }。
report_filter_has_no_neutral_form = 使用匿名名称时，此筛选会选中不同的尝试。请更改筛选，或保留原名称。
report_expected_section = 应为以下一项或多项：{ $sections }
report_takes_no_format = report 输出 HTML，加 --hand-over 时输出文本，因此不接受 --format
report_output_is_no_report = { $file } 已存在且不是报告，因此未作改动。请另选文件名，或先删除它。

## The title and the sections

report_title_of_workflow = 工作流报告（{ $period }）
report_title_of_cluster = 集群报告（{ $period }）
report_title_of_terminal = 调度报告（{ $period }）
report_title_of_mixed = 运行报告（{ $period }）
report_section_overview = 总体情况
report_section_queue = 排队时间
report_section_waste = 资源浪费
report_section_slower = 变慢的任务
report_section_audit = 审核
report_nothing_for_section = 在所选日期和筛选条件下，文件中没有本章节的内容。

## What the figures rest on

report_of_plan = 这些运行只是规划，并未实际发生。
report_before_whole = 上期为{ $before }。
report_before_of_other_length = 上期为{ $before }，共{ $days }天，本期为{ $own_days }天。
report_before_begins_late = 上期为{ $before }，但文件只涵盖{ $time }之后的部分，因此上期的数量和合计偏低。
report_before_has_gaps = 上期为{ $before }，但其{ $days }天中只有{ $active }天有运行记录，因此上期的数量和合计可能偏低。
report_before_too_little = 文件涵盖的时间不足上期（{ $before }）的一半，因此不作对比。
report_before_nothing = 文件未涵盖上期，因此不作对比。
report_before_scattered = 筛选条件选中了多个时段，因此不与上期对比。
report_period_is_cut = 所选日期超出了文件的范围，已按文件截取。
report_log_ends = 日志止于{ $time }。
report_mixed_with_terminal = 文件中既有码头的任务，也有其他工作，审核以外的数字把两者都计算在内。
report_mixed_with_cluster = 文件中既有工作流，也有集群作业，各项数字把两者都计算在内。
report_before = 上期：{ $value }
report_before_in_part = 上期（不完整）：{ $value }

## The sentences at the top

report_lead_runs = { $tasks }个任务共运行{ $runs }次，其中{ $share }一次完成。
report_lead_runs_against = { $tasks }个任务共运行{ $runs }次，其中{ $share }一次完成，上期为{ $before }。
report_lead_never_completed = 有{ $never }次运行始终未完成。
report_lead_open = 有{ $open }次运行尚未结束，或日志未记录其结果。
report_lead_deadlines_before = 上期{ $cycles }个时次中有{ $met }个按时完成。
report_lead_finding = { $total ->
    [1] 共有1项发现：{ $finding }
   *[other] 共有{ $total }项发现，第一项是：{ $finding }
}
report_lead_finding_of_task = { $total ->
    [1] 共有1项发现，涉及 { $task }：{ $finding }
   *[other] 共有{ $total }项发现，第一项涉及 { $task }：{ $finding }
}
report_lead_lasting = { $tasks ->
    [1] 就已加载的全部数据而言，{ $task } 变慢了，用时从{ $before }增至{ $after }。
   *[other] 就已加载的全部数据而言，有{ $tasks }个任务变慢了，其中 { $task } 最明显，用时从{ $before }增至{ $after }。
}
report_lead_longer = { $tasks ->
    [1] { $task } 的运行时间通常比上期长{ $by }。
   *[other] 有{ $tasks }个任务的运行时间通常比上期长，其中 { $task } 最明显，长了{ $by }。
}
report_lead_jobs = 共运行{ $jobs }个作业。
report_lead_core_hours = { $jobs }个作业共使用{ $hours }核时。
report_lead_core_hours_against = { $jobs }个作业共使用{ $hours }核时，上期为{ $before }核时。
report_lead_queue = 九成作业的排队时间不超过{ $p90 }。
report_lead_queue_against = 九成作业的排队时间不超过{ $p90 }，上期为{ $before }。
report_lead_incomplete = 在{ $time }之前，导出文件似乎只含长作业，因此合计偏低。
report_lead_waste = 在已完成且 CPU 时间已知的{ $jobs }个作业中，核的利用率为{ $share }，有{ $hours }核时未被使用。
report_lead_dispatched = 调度系统收到{ $tasks }个任务，其中{ $share }已完成。
report_lead_dispatched_against = 调度系统收到{ $tasks }个任务，其中{ $share }已完成，上期为{ $before }。
report_not_kept = 未满足：{ $principles }。
report_quoted = “{ $name }”

## Notes in the sections

report_first_rows = 共{ $total }项，这里是前{ $shown }项。
report_first_findings = 共{ $total }项发现，这里是前{ $shown }项。
report_sparklines = 小图显示任务的运行时间。橙色是该发现涉及的运行，带圆点的红色是出现过失败的运行。
report_deadlines_in_detail = 下面只详细列出{ $shown }个截止时间。
report_misses_note = 未按时完成的时次，最近的在前。
report_calendar_note = 每一格是任务族在当天最差的部分和时次，与其平时的结束时间相比。
report_calendar_earlier_days = 最初的{ $days }天未显示。
report_first_reasons = 在{ $attempts }次尝试中共有{ $groups }种原因，这里是最常见的{ $shown }种。
report_reason_withheld = 原因{ $number }
report_reasons_withheld = 原因的文本已略去，以编号代替。
report_kills_left_out = 未计入{ $kills }次被终止的尝试。
report_cancelled_left_out = 未计入{ $kills }个被取消的作业。
report_no_requests = 没有任何已完成的作业同时记录了申请量和使用量，因此无法从文件看出浪费情况。
report_audit_basis = 审核依据 Runlens 对 T/CPHA 19-2023 的理解。
report_worst_breaches = 共{ $total }个任务，这里是最严重的{ $shown }个。

## What got slower

report_lasting = 持续的变化
report_lasting_note = 在已加载的全部数据中，每个任务与其自身的历史相比。
report_no_lasting = 本期没有任务的运行时间出现跃升或持续增长。
report_lasting_not_judged = 各任务的运行次数都太少，看不出运行时间是否有持续的变化。
report_longer = 与{ $before }相比
report_longer_note = 在两期都有完成记录的{ $compared }个任务中，有{ $tasks }个的运行时间中位数增加了至少五分之一，且至少1分钟。
report_none_longer = 在{ $before }也有完成记录的{ $compared }个任务中，没有明显变慢的。
report_column_since = 起始
report_column_before = 原用时
report_column_after = 现用时
report_column_change = 变化

## The small print

report_definitions = 主要指标的定义
report_problems = 文件中有{ $problems }条损坏的记录或警告，因此数字可能不完整。
report_left_out = 发送者略去了：{ $sections }。
report_without_reasons = 失败原因的文本已略去。
report_renamed_without_reasons = 名称已替换为匿名名称，失败原因的文本已略去。
report_renamed_with_reasons = 名称已替换为匿名名称，但失败原因的文本中的名称除外。
report_made_by = 由 Runlens { $version } 生成。

## The hand-over note

hand_over_title = 交班记录：截至{ $time }的24小时
hand_over_title_log_end = 交班记录：截至{ $time }（日志末尾）的24小时
hand_over_nothing_ended = 这段时间内没有任务结束。
hand_over_attempts_ended = 共{ $total }次尝试结束：{ $outcomes }。
hand_over_jobs_ended = 共{ $total }个作业结束：{ $outcomes }。
hand_over_complete = 完成{ $count }
hand_over_failed = 失败{ $count }
hand_over_killed = 被终止{ $count }
hand_over_other = 强制完成或结果未知{ $count }
hand_over_none_dispatched = 调度系统没有收到符合筛选条件的任务。
hand_over_open = 当前未完成：
hand_over_nothing_open = 日志中没有正在运行或等待的任务。
hand_over_under_way = 当前未完成：{ $running }个正在运行，{ $waiting }个正在等待。
hand_over_all_met = 截止时间：{ $total }个全部按时。
hand_over_some_missed = 截止时间：{ $total }个中有{ $met }个按时。未按时的有：
hand_over_ended_late = { $deadline }：{ $cycle }时次晚了{ $by }。
hand_over_unfinished = { $deadline }：{ $cycle }时次尚未完成。
hand_over_failures = 失败：
hand_over_task_failed = { $failures ->
    [1] { $task } 失败（{ $time }）。
   *[other] { $task } 失败{ $failures }次（最近一次在{ $time }）。
}
hand_over_jobs_failed = { $failures ->
    [1] 1个名为 { $task } 的作业失败（{ $time }）。
   *[other] { $failures }个名为 { $task } 的作业失败（最近一次在{ $time }）。
}
hand_over_task_killed = { $task } 被终止（{ $time }）。
hand_over_not_completed = 该次运行尚未完成。
hand_over_some_not_completed = 这些运行尚未全部完成。
hand_over_being_retried = 正在重新运行。
hand_over_forced = 已被强制完成。
hand_over_completed = 此后已完成。
hand_over_findings = 其他值得关注的情况：
hand_over_more = 另有{ $more }项。
