error_nothing_to_speed_up = 这些文件中的任务都没有时次。只有周期性运行的工作才能回放。
error_no_cycles_to_replay = “{ $target }”只匹配没有时次的任务。只有周期性运行的工作才能回放。
error_target_never_completed = “{ $target }”在任何时次都没有完成，无法回放。
error_target_not_completed_in_dates = “{ $target }”在所选日期内的任何时次都没有完成，无法回放。
expected_change = 运行时长应写成“通配符=-20%”，范围为-100%至+1000%；定时启动应写成“通配符=+30min”，前后最多7天

speed_up_target = 目标：截止时间、任务族、任务或通配符
speed_up_default_target = 未指定目标，因此取 { $target }。

## The verdict

speed_up_best = 给 { $task } 提速的收益最大。假如它不耗时，{ $target } 可提前{ $gain }结束{ $cycles ->
    [1] （仅有一个时次）
   *[other] （{ $cycles }个时次的中位数）
}。
speed_up_best_at_most = 给 { $task } 提速的收益最大。假如它不耗时，{ $target } 最多可提前{ $gain }结束{ $cycles ->
    [1] （仅有一个时次）
   *[other] （{ $cycles }个时次的中位数）
}。
speed_up_critical = 其中{ $critical }个时次它位于关键路径上。
speed_up_no_gain = { $cycles ->
    [1] 在仅有的一个时次中
   *[other] 在{ $cycles }个时次的大多数中
}，任何单个任务即使不耗时，也不能让 { $target } 提前结束。假设分析可以同时调整多个任务。
speed_up_upper_bounds = 依赖关系由时间推断，总是提前就绪的上游无从得知，因此收益是上限。ecFlow 套件的 suite.def 可提供完整的依赖关系。
speed_up_none_inferred = 不知道 { $target } 要等待哪些任务：没有涵盖它的 suite.def，从时间上也看不出依赖关系。因此只计算它自身的运行时长。
speed_up_no_triggers = { $target } 的触发条件不涉及日志中的任何任务，因此只计算它自身的运行时长。
speed_up_unfinished = 目标尚未完成的{ $cycles }个时次未回放。

## The ranking

speed_up_table = 该给谁提速
speed_up_table_note = 收益指该任务不耗时的情况下目标能提前多久结束。松弛时间指该任务最多能推迟多久而不影响目标结束。两者都是各时次的中位数。
speed_up_none_passes = 目标所依赖的任务都不符合筛选条件。
speed_up_column_task = 任务
speed_up_column_gain = 收益
speed_up_column_gain_at_most = 收益上限
speed_up_column_critical = 位于关键路径
speed_up_column_slack = 松弛时间
speed_up_column_largest_gain = 最大收益
speed_up_column_start = 启动方式
speed_up_start_timed = 定时
speed_up_start_triggered = 触发
full_table_slack = 全部任务的松弛时间和收益
full_table_what_if = 假设分析的全部时次

## The what-if

speed_up_what_if = 假设分析
speed_up_add_change = 添加调整
speed_up_remove_change = 删除对 { $tasks } 的调整
speed_up_field_tasks = 任务、任务族或通配符
speed_up_field_kind = 调整方式
speed_up_field_percent = 百分比
speed_up_field_minutes = 分钟数
speed_up_kind_faster = 缩短运行时长
speed_up_kind_slower = 延长运行时长
speed_up_kind_earlier = 提前定时启动
speed_up_kind_later = 推迟定时启动
speed_up_expected_tasks = 应为任务、任务族或通配符
speed_up_expected_amount = 应为1到{ $most }的整数

speed_up_unchanged = 不做调整时，回放得到的就是实际时间。
speed_up_same_end = { $target } 在每个时次的结束时间都不变。
speed_up_mostly_same_end = { $target } 的结束时间不变（{ $cycles }个时次的中位数）。
speed_up_later = { $target } 会推迟{ $by }结束{ $cycles ->
    [1] （仅有一个时次）
   *[other] （{ $cycles }个时次的中位数）
}。
speed_up_sooner = { $target } 可提前{ $by }结束{ $cycles ->
    [1] （仅有一个时次）
   *[other] （{ $cycles }个时次的中位数）
}。
speed_up_sooner_at_most = { $target } 最多可提前{ $by }结束{ $cycles ->
    [1] （仅有一个时次）
   *[other] （{ $cycles }个时次的中位数）
}。
speed_up_range = 变化在{ $least }到{ $most }之间。
speed_up_was_on_time = { $target } 在{ $cycles }个时次中有{ $really }个赶上了截止时间{ $due }。
speed_up_would_be_on_time = { $cycles }个时次中将有{ $replayed }个赶上截止时间{ $due }，实际为{ $really }个。
speed_up_would_be_on_time_at_most = { $cycles }个时次中最多将有{ $replayed }个赶上截止时间{ $due }，实际为{ $really }个。
speed_up_no_deadline = 没有恰好涵盖目标各任务的截止时间，因此没有按时率。
speed_up_idle_run_time = “{ $tasks }”不匹配目标已知依赖的任何任务。
speed_up_idle_start = “{ $tasks }”不匹配目标已知依赖的任何定时启动的任务。
speed_up_change_faster = { $tasks } 的运行时长缩短{ $percent }%。
speed_up_change_slower = { $tasks } 的运行时长延长{ $percent }%。
speed_up_change_earlier = { $tasks } 的定时启动提前{ $by }。
speed_up_change_later = { $tasks } 的定时启动推迟{ $by }。
speed_up_latest_cycles = 共{ $cycles }个时次，只显示最近的{ $shown }个。

speed_up_chart = 目标的结束时间
speed_up_chart_description = 目标在各时次的实际结束时间和回放得出的结束时间
speed_up_chart_offsets = 时间从各时次的时刻算起。
speed_up_key_real = 实际结束
speed_up_key_replayed = 回放结束
speed_up_key_missed = 回放结束晚于截止时间
speed_up_tip_due = 截止
speed_up_tip_hint = 点击在时间线上查看此时次。
speed_up_cycles_table = 逐时次
speed_up_column_cycle = 时次
speed_up_column_ended = 实际结束
speed_up_column_replayed = 回放结束
speed_up_column_change = 变化
speed_up_column_margin = 余量
speed_up_column_replayed_margin = 回放余量
