compare_settings = 对比对象
compare_cycle = 时次
compare_up_to = 截至
compare_against = 对比基准
compare_against_usual = 平时
compare_against_cycles = 其他时次
compare_from = 从
compare_to = 到
compare_cycle_time = 所选时段的起始时刻
compare_up_to_time = 所选时段的结束时刻
compare_from_time = 基准时段的起始时刻
compare_to_time = 基准时段的结束时刻
compare_overlap = 两边都包含{ $cycles }，因此变化看起来比实际小。
compare_dates_ignored = 筛选条件中的日期在这里不起作用，时次由上方的选项决定。

## The verdict

compare_the_usual = 平时
compare_no_changes = { $period }与{ $against }相比：两边都有的{ $tasks }个任务均无明显变化。
compare_none_stands_out = { $period }与{ $against }相比：两边都有的{ $tasks }个任务均未偏晚或偏慢。
compare_nothing_ran = { $period }与{ $against }相比：符合筛选条件的任务都没有运行，无从对比。
compare_none_in_both = { $period }与{ $against }相比：没有在两边都运行过的任务，无从对比。
compare_nothing_usual = { $period }：没有同名任务在其他时间完成过，无法得知平时的情况。
compare_unjudged = 有{ $tasks }个任务运行次数太少，无法判断是否偏晚或偏慢。
compare_changes = { $period }与{ $against }相比：两边都有的{ $tasks }个任务中，{ $changes }。
compare_late = { $count }个开始偏晚
compare_slow = { $count }个运行偏慢
compare_trend = { $count }个运行时长有持续变化
compare_started_later = { $count }个开始得更晚
compare_started_earlier = { $count }个开始得更早
compare_ran_longer = { $count }个运行得更久
compare_ran_shorter = { $count }个运行得更快
compare_incomplete = { $count }个未能完成
compare_incomplete_against = { $count }个在基准一方未能完成
compare_running = { $count }个在日志结束时仍在运行
compare_waiting = { $count }个在日志结束时仍在等待
compare_open_against = { $count }个在基准一方仍未结束
compare_sides_heading = { $period }与{ $against }相比

## The table and the chart

compare_table = 变化
compare_table_note = 变化最大的在前。一个时段按其平时的开始时间和运行时长中位数计算。
compare_column_task = 任务
compare_column_start = 开始
compare_column_run_time = 运行时长
compare_column_ran = 本次
compare_column_against = 基准
compare_column_verdict = 异常
compare_row_late = { $runs ->
    [1] { $cycle }偏晚{ $by }
   *[other] 偏晚{ $runs }次，{ $cycle }最多，达{ $by }
}
compare_row_slow = { $runs ->
    [1] { $cycle }偏慢{ $by }
   *[other] 偏慢{ $runs }次，{ $cycle }最多，达{ $by }
}
compare_row_trend = 自{ $since }起运行时长{ $by }

compare_overlay = { $period }与{ $against }叠加对比
compare_overlay_note = 任务及其顺序与表格相同。灰色带表示空闲时段。
compare_overlay_clock = { $zone } 时间，从各时次当天零点算起。
compare_overlay_offsets = 从各时次的时刻算起的时间。
compare_overlay_mixed = 每日任务用 { $zone } 时间，其他任务用从各时次的时刻算起的时间。
compare_overlay_run_times = 这些工作没有固定的时刻，因此显示运行时长。
compare_overlay_description = 两条时间线的叠加图。具体数字见表格。
compare_key_own = 所选时次或时段
compare_key_against = 对比基准
compare_tip_starts = { $own }，基准为{ $against }（{ $zone }）
compare_tip_offsets = { $own }，基准为{ $against }，从时次算起
compare_tip_run_times = { $own }，基准为{ $against }
compare_tip_hint = 点击查看其历史

compare_came = 仅在{ $period }运行：{ $count }个任务
compare_went = { $period }未运行：{ $count }个任务
compare_more_tasks = 另有{ $count }个，可通过“导出”查看。
