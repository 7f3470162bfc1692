timeline_title = 时间线

timeline_all_complete = { $tasks }个任务共尝试{ $attempts }次，全部完成。
timeline_not_all_complete = { $tasks }个任务共尝试{ $attempts }次：{ $outcomes }。
timeline_outcome_count = { $count }次{ $outcome }
timeline_did_not_run = { $tasks }个任务未运行。
timeline_not_yet = 日志结束时还有{ $tasks }个任务待运行。
timeline_missed_runs = 缺少{ $runs }次运行。

timeline_cycle = 时次
timeline_all_cycles = 全部：{ $days }
timeline_cycle_of = { $day }的时次
timeline_time = 时次的时刻
timeline_whole_day = 全天
timeline_instant = { $clock } UTC
timeline_begun_on = 始于{ $day }
timeline_previous_cycle = 上一时次
timeline_previous_cycle_hint = 上一时次：[
timeline_next_cycle = 下一时次
timeline_next_cycle_hint = 下一时次：]

timeline_fold_all = 全部折叠
timeline_unfold_all = 全部展开
timeline_zoom_out = 缩小
timeline_zoom_out_hint = 缩小：S
timeline_zoom_in = 放大
timeline_zoom_in_hint = 放大：W
timeline_fit = 全览
timeline_fit_hint = 显示全部：0
timeline_help_mouse = 拖动可平移。Ctrl + 滚轮或 W、S 键可缩放。双击名称可缩放到该行。
timeline_help_touch = 拖动可平移，双指可缩放。

timeline_rows_description = 任务。上下键选择行，左右键平移，W、S 键缩放。
timeline_bars_description = 每次尝试是时间轴上的一个条形
timeline_key_break = 空闲时段（已缩短）
timeline_date_and_zone = { $date } · { $zone }

timeline_strip_heading = { $count ->
    [0] 没有运行中的任务
   *[other] 最多同时运行{ $count }个
}
timeline_strip_peak = 最多同时{ $count }个
timeline_strip_note = 无论如何缩放，都涵盖整条时间线。
timeline_strip_description = 同时运行的任务数

timeline_tip_usual_slot = { $task } 平时的时段
timeline_tip_from = 从
timeline_tip_to = 到
timeline_tip_worst = 最差结果
timeline_tip_from_about = 大约始于
timeline_tip_for_about = 大约持续
timeline_tip_around = 大约在
timeline_tip_hint_attempts = 点击查看各次尝试
timeline_tip_hint_zoom = 点击放大
timeline_tip_hint_unfold = 点击展开
timeline_tip_hint_look = 点击查看此处

timeline_figure = 时间线：{ $days }
timeline_figure_part = 时间线：{ $days }，第{ $first }至{ $last }行，共{ $total }行
timeline_strip_figure = 同时运行数：{ $days }
