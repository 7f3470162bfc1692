task_not_found = 这些文件中没有名为“{ $task }”的任务或任务族。请在下方选择。

task_on_server = 位于 { $server }。
task_nothing_stands_out = 各次运行均未见异常。
task_too_few_runs = 运行次数太少，无法判断是否偏晚或偏慢。
task_no_runs_within_dates = 所选日期内没有运行。
task_period = 每{ $period }一个时次。
task_inferred_period = 每{ $period }一个时次，由开始时间推断。
task_unscheduled_runs = 有{ $runs }次运行是在计划外启动的。
task_shown_first = 它因失败和偏慢损失的时间最多（{ $lost }），因此首先显示。
task_columns_left_out = 图中显示{ $all }个中的{ $shown }个，统计数字包含全部。
task_earlier_columns_left_out = 图中显示{ $all }个中最近的{ $shown }个，从{ $first }开始，统计数字包含全部。要查看更早的日期，请在筛选条件中把结束日期提前。

task_family_has = 它有{ $tasks }个任务。
task_family_takes = 其{ $tasks }个任务从最早开始到最晚结束用时{ $median }。
task_main_mover = 对它影响最大的是 { $task }。
task_children = 包含：
task_group = 属于：
task_more_children = 及另外{ $more }个
task_open_family = { $family } 的历史
task_open_family_short = 历史

## What stands out

task_days = { $count }天
task_cycles = { $count }个时次
task_late_on = { $count ->
    [1] { $cycle }偏晚{ $by }。
   *[other] 有{ $several }偏晚，{ $cycle }最多，达{ $by }。
}
task_slow_on = { $count ->
    [1] { $cycle }偏慢{ $by }。
   *[other] 有{ $several }偏慢，{ $cycle }最多，达{ $by }。
}
task_ended_late_on = { $count ->
    [1] { $cycle }结束偏晚{ $by }。
   *[other] 有{ $several }结束偏晚，{ $cycle }最多，达{ $by }。
}
task_retried_on = { $count ->
    [1] { $cycle }尝试了不止一次。
   *[other] 有{ $several }尝试了不止一次。
}
task_ended_badly_on = { $count ->
    [1] { $cycle }未正常结束。
   *[other] 有{ $several }未正常结束。
}
task_incomplete_on = { $count ->
    [1] { $cycle }未全部完成。
   *[other] 有{ $several }未全部完成。
}
task_missed_on = { $count ->
    [1] { $cycle }未运行。
   *[other] 有{ $several }未运行。
}
task_days_not_held = 此节选略去了它运行过的{ $days }天，只有平时的开始和结束时间把这些天计算在内。

task_not_daily = 它运行了{ $runs }次，没有每日时次。
task_seems_nightly = 如果它每晚在零点前后运行一次，请在“数据源”中调整一天的开始时刻。
task_ran_once = 它只运行了一次。
task_among_group = 它只运行了一次，因此与 { $group } 的{ $runs }次运行一同显示。
task_among_ungrouped = 它只运行了一次，因此与未分组的{ $runs }次运行一同显示。
task_no_bad_runs = 没有未正常结束的。
task_bad_runs = 其中{ $bad }次未正常结束。
task_slow_runs = 其中{ $slow }次运行时长远超平时。
task_bad_and_slow_runs = 其中{ $bad }次未正常结束，{ $slow }次运行时长远超平时。

## Tiles and charts

task_usual_start = 平时开始
task_usual_end = 平时结束
task_p90 = 第90百分位
task_part_of_total = { $part }/{ $total }
task_did_not_run = 未运行
task_unscheduled = 计划外
task_after_cycle = 时次后{ $span }
task_before_cycle = 时次前{ $span }

task_tile_wait = 等待中位数
task_tile_wait_note = 从提交到开始
task_tile_after_cycle = 在时次之后
task_tile_before_cycle = 在时次之前
task_tile_family_note = 最早开始到最晚结束
task_tile_complete = 完成
task_tile_median = 运行中位数
task_tile_timed_note = { $attempts }次尝试中的{ $timed }次
task_tile_first_time = 一次完成
task_tile_first_time_note = 次运行

task_duration = 时长
task_duration_note_cycles = 同一时次的各次尝试上下堆叠，等待时间在最上方。
task_duration_note_family = 从其中任务的最早开始到最晚结束。
task_many_attempts_note = 一次运行的尝试非常多时，最早的几次合并显示。
task_duration_note_runs = 各次运行按开始的先后排列。每次运行的各次尝试上下堆叠，等待时间在最上方。
task_duration_description = 每次运行的时长。下表中有相同的数字。
task_key_slow = 偏慢
task_key_percentiles = 第10至第90百分位
task_key_this_task = 此任务

task_clock = 开始与结束
task_clock_note = { $zone } 时间，从时次当天零点算起。
task_clock_note_instants = 从时次算起的时间。
task_clock_description = 每个时次从开始到结束的时段。下表中有相同的数字。
task_late_label = 晚{ $by }
task_key_late_or_slow = 偏晚或偏慢
task_key_usual_slot = 平时的开始至结束

task_tip_hint = 点击在时间线上打开
task_tip_late_by = 偏晚
task_tip_slow_by = 偏慢
task_tip_ended_late_by = 结束偏晚
task_tip_earliest = 第1至{ $last }次，共{ $out_of }次
task_tip_worst_outcome = 最差结果

task_histogram = 运行时长分布
task_histogram_note = 各时长区间内已完成的尝试数：{ $attempts }次尝试中的{ $timed }次。
task_histogram_note_family = 各时长区间内完成的运行数：{ $runs }次中的{ $timed }次。
task_histogram_description = 运行时长直方图
task_histogram_bin = { $from }至{ $to }
task_histogram_tip_attempts = 尝试次数
task_histogram_tip_hint = 点击打开其中最近的一次

## Tables

task_table_days = 逐日
task_table_cycles = 逐时次
task_table_runs = 逐次运行
task_table_region = 运行记录
task_table_situation_note = 运行状态只记到第一次失败为止。
task_table_outcome_note = 结果以最后一次尝试为准。
task_table_family_note = 平时运行的任务全部完成，才算完成。
task_column_cycle = 时次
task_column_began = 开始
task_column_task = 任务
task_column_situation = 运行状态
task_column_tries = 尝试次数
task_column_first_start = 最早开始
task_column_last_end = 最晚结束
task_column_last_ran = 末次时长
task_column_took = 用时
task_column_outcome = 结果
task_badge_late = 偏晚
task_badge_slow = 偏慢
task_badge_ended_late = 结束偏晚
task_badge_incomplete = 未全部完成
task_badge_hint = 相差{ $by }

task_movements = 影响它的任务
task_movements_note = 每类取最大的一个。任务自身的部分不含从上游继承的延迟。
task_column_movement = 情况
task_column_by = 幅度
task_column_own_part = 自身的部分
task_no_single_member = 并非单个任务所致

task_all = 全部任务
task_all_families = 任务族
task_no_families = 没有任务位于第{ $depth }层的任务族中。
task_all_note = 损失时间包括失败和被终止的尝试，以及偏慢的运行多用的时间。时区为 { $zone }。
task_column_runs = 运行次数
task_column_failed = 失败的尝试
task_column_median = 中位数
task_column_lost = 损失时间
task_column_latest = 最近的运行时长
task_key_run_time = 运行时长
task_key_had_failure = 出现过失败

task_situations = 运行状态
