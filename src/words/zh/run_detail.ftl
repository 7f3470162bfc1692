run_panel = 所选运行
run_close = 关闭
run_on_server = { $name }（{ $server }）
run_cycle_and_situation = { $cycle } · 运行状态：{ $situation }
run_cycle_inferred = { $cycle }（由开始时间推断）
run_cycle_unscheduled = { $cycle }（计划外）
run_did_not_run = 此时次未运行。
run_not_yet = 日志结束时尚未运行。
run_not_scheduled = 此时次没有安排运行。
run_left_out = 此节选略去了它在此时次的运行。
run_open_history = 查看历史
run_zoom = 放大到此处
run_times_in_zone = 时区为 { $zone }。

## The run against the usual

run_started_as_usual = 开始时间与平时相同。
run_started_later = 比平时晚{ $by }开始。
run_started_earlier = 比平时早{ $by }开始。
run_against_median = 运行了{ $run_time }，中位数为{ $median }。
run_stands_out = 属于异常。
run_does_not_stand_out = 不算异常。
run_too_few_runs = 运行次数太少，无法判断是否异常。
run_shifted = 自{ $date }起出现持续变化，运行时长从{ $before }变为{ $after }。
run_drifted = 自{ $date }起运行时长逐渐增加，从{ $before }增至{ $after }。
run_change_unknown = 此节选略去了判断是否为持续变化所需的运行。
run_forced_as_usual = 在平时的结束时间被强制完成。
run_forced_later = 被强制完成，比平时的结束时间晚{ $by }。
run_forced_earlier = 被强制完成，比平时的结束时间早{ $by }。
run_ended_as_usual = 结束时间与平时相同。
run_ended_later = 比平时晚{ $by }结束。
run_ended_earlier = 比平时早{ $by }结束。
run_last_attempt_as_usual = 最后一次尝试的开始时间与平时相同。
run_last_attempt_later = 最后一次尝试比平时晚{ $by }开始。
run_last_attempt_earlier = 最后一次尝试比平时早{ $by }开始。

## Its delay and critical path

run_parts = 延迟的构成
run_column_cause = 原因
run_column_delay = 延迟
run_part_submitted_late = { $task } 提交偏晚
run_part_submitted_early = { $task } 提交偏早
run_part_released_late = { $task } 触发偏晚
run_part_released_early = { $task } 触发偏早
run_part_retries = { $task } 因失败的尝试而耽误
run_part_queued_longer = { $task } 排队更久
run_part_queued_less = { $task } 排队更短
run_part_ran_longer = { $task } 运行更久
run_part_ran_shorter = { $task } 运行更快
run_part_forced = { $task } 被强制完成
run_part_remainder = 其他
run_parts_total = 合计

run_path_from_triggers = 它等待的是 { $task }，关键路径上有{ $tasks }个任务，依据套件的触发条件得出。
run_path_inferred = 它等待的是 { $task }，关键路径上有{ $tasks }个任务，由时间推断得出。
run_long_path_from_triggers = 它等待的是 { $task }，关键路径上至少有{ $tasks }个任务，依据套件的触发条件得出。
run_long_path_inferred = 它等待的是 { $task }，关键路径上至少有{ $tasks }个任务，由时间推断得出。
run_add_definition = 添加 suite.def 即可使用其中的触发条件。

## One attempt

run_attempt = 第{ $number }次尝试
run_fact_submitted = 提交
run_fact_started = 开始
run_fact_ended = 结束
run_fact_waited = 等待时长
run_fact_queued = 排队时间
run_fact_ran = 运行时长
run_fact_job = 作业号
run_fact_nodes = 运行位置
run_fact_reason = 原因
run_of_limit = { $run_time }，时限为{ $limit }
run_of_core_time = { $cpu_time }，占其核时的{ $share }
run_of_requested_memory = { $peak }，占所申请 { $requested } 的{ $share }
run_unnamed_nodes = { $count }个节点
run_many_nodes = 共{ $count }个：{ $hostlist }

run_mark_event = 事件 { $text }
run_mark_meter = 标尺 { $text }
run_mark_label = 标签 { $text }
run_earlier_marks = 此前还有{ $count }条
