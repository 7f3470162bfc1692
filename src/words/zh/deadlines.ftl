error_no_such_target = “{ $target }”不匹配任何任务或任务族。
error_target_without_cycles = “{ $target }”只匹配没有时次的任务，而截止时间要从时次算起。
error_only_deadlines = 这些文件中只有截止时间，没有可供对照的日志。请添加相应任务的日志。
error_too_many_globs = “{ $target }”中要查找的部分超过了{ $limit }个的上限。
error_too_many_deadlines = 排在“{ $target }”之前的截止时间合计涉及的运行已超过{ $limit }次的上限。
error_too_few_cycles_to_suggest = “{ $target }”已结束的时次不足{ $cycles }个，无法给出建议时间。
error_ends_far_from_cycle = “{ $target }”在其时次之前结束，或在其后1,000小时以上才结束，无法给出建议时间。

deadlines_unreadable_time = { $field } 为“{ $value }”，不是06:30或30:00这样的时间
deadlines_too_many_in_file = 此文件中的截止时间超过了{ $limit }个的上限，因此全部未采用。
late_other_limits = 只有 late -c 中的时刻才算截止时间。-s、-a 以及带加号的 -c 所设的限制均未采用。
late_on_several_cycles = late -c 只为 { $target } 给出了一个时刻，而它每天有多个时次，因此不算截止时间

## The sentence at the top

deadlines_none = 尚未设置截止时间。请指定一个任务或任务族，以及它必须完成的时间。
deadlines_need_cycles = 截止时间从时次算起，而这些文件中的任务都没有时次。
deadlines_none_settled = 所选日期内还没有能判定是否按时的时次。
deadlines_one_on_time = { $target } 在{ $cycles }个时次中有{ $met }个按时完成。
deadlines_all_on_time = { $deadlines }个截止时间共到期{ $cycles }次，其中{ $met }次按时完成。
deadlines_at_risk = { $others ->
    [0] { $target } 在{ $cycle }可能赶不上{ $due }。
   *[other] { $target } 在{ $cycle }可能赶不上{ $due }，另有{ $others }个也有风险。
}
deadlines_unusable = { $count ->
    [1] 有一个截止时间无法使用：{ $cause }
   *[other] 有{ $count }个截止时间无法使用。第一个：{ $cause }
}
deadlines_hidden = 筛选条件隐藏了{ $count }个截止时间。

## The editor

deadlines_editor = 设置截止时间
deadlines_field_target = 任务、任务族或通配符
deadlines_field_target_example = */00/products
deadlines_field_time = 截止时间（从时次算起）
deadlines_field_time_example = 时:分
deadlines_set = 设置
deadlines_needs_target = 请填写任务、任务族或通配符。
deadlines_needs_time = 请填写06:30这样的时间，次日早上六点写作30:00。
deadlines_typed_time_unreadable = “{ $time }”不是有效的时间。请写成06:30，次日早上六点写作30:00。
deadlines_suggestions = 建议
deadlines_use_suggestion = 设置 { $deadline }
deadlines_suggestion_reason = { $tasks ->
    [1] 它平时
   *[other] 其{ $tasks }个任务中的最后一个平时
}在{ $usual }结束。已结束的{ $cycles }个时次中，有{ $met }个在{ $due }前结束。
deadlines_suggestion_reason_after = { $tasks ->
    [1] 它平时
   *[other] 其{ $tasks }个任务中的最后一个平时
}在时次之后{ $usual }结束。已结束的{ $cycles }个时次中，有{ $met }个在{ $due }内结束。
deadlines_change = 修改
deadlines_remove = 删除
deadlines_switch_off = 停用
deadlines_back_to_file = 使用文件中的时间
deadlines_switch_on = 启用
deadlines_is_switched_off = 文件中为 { $target } 设置的截止时间已停用。

## The list

deadlines_list = 全部截止时间
deadlines_column_target = 目标
deadlines_column_due = 截止
deadlines_column_on_time = 按时
deadlines_column_share = 按时率
deadlines_column_source = 来源
deadlines_median_margin = 余量中位数
deadlines_latest = 最近时次
deadlines_met_of = { $met }/{ $cycles }
deadlines_source_file = 文件
deadlines_source_user = 手动设置
deadlines_no_record = 无法使用
deadlines_state_met = 按时
deadlines_state_missed = 未按时
deadlines_state_at_risk = 有风险
deadlines_state_pending = 未到期
deadlines_state_unknown = 未知

## One deadline

deadlines_title = { $target } 须在{ $due }前完成
deadlines_counts_from_midnight = 涉及{ $tasks }个任务，从各时次当天零点（{ $zone }）算起。
deadlines_counts_from_instant = 涉及{ $tasks }个任务，从各时次自身的时刻算起。
deadlines_counts_from_either = 涉及{ $tasks }个任务，从时次自身的时刻算起；每日一次的时次则从当天零点（{ $zone }）算起。
deadlines_later_day = { $target } 从未赶上{ $due }，它平时的结束时间更接近之后某一天的这个时刻。如果指的是那一天，请写成{ $later }。
deadlines_unknown_cycles = 有{ $cycles }个时次的日志未记录某个任务如何结束，未计入统计。
deadlines_open_cycles = 另有{ $cycles }个未到期
deadlines_margin_note = 富余的时间，负数表示晚于截止时间
deadlines_trend = 余量趋势
deadlines_trend_note = 最初{ $cycles }个时次为{ $earlier }，最近{ $cycles }个时次为{ $later }

deadlines_figure = 各时次的余量
deadlines_figure_note = 柱高表示最后一个任务比截止时间提前多久结束。
deadlines_figure_squares = 线上的方块表示该时次有任务未完成。
deadlines_figure_shared = 每根柱取{ $cycles }个时次中最差的一个。
deadlines_figure_description = 每个时次一根柱，按时的向上，未按时的向下。
deadlines_key_met = 按时
deadlines_key_missed = 未按时
deadlines_key_at_risk = 有风险
deadlines_key_pending = 未到期
deadlines_key_line = 截止时间
deadlines_key_trend = 滑动中位数
deadlines_column_state = 状态
deadlines_column_margin = 余量
deadlines_tip_last_task = 最后的任务
deadlines_tip_expected = 预计结束
deadlines_tip_to_come = 待运行
deadlines_tip_unfinished = 未完成
deadlines_tip_hint_cycle = 点击在时间线上查看此时次

deadlines_misses = 未按时的时次
deadlines_misses_note = 最近的在前。点击时次可在时间线上查看其关键路径。
deadlines_column_why = 原因
deadlines_miss_last_task = 最后结束的任务是 { $task }。
deadlines_miss_too_few_cycles = 时次太少，无法得知它平时的情况。
deadlines_miss_usually_late = 它平时的结束时间也晚于截止时间。
deadlines_miss_parts = 主要的延迟：{ $parts }。
deadlines_miss_part = { $cause }（{ $by }）
deadlines_miss_unfinished = { $others ->
    [0] { $task } 尚未完成。
   *[other] { $task } 及另外{ $others }个任务尚未完成。
}
deadlines_miss_finding = { $task }：{ $finding }

deadlines_line_due = 截止 { $clock }
deadlines_line_at_risk = 有风险 { $clock }
deadlines_line_missed = 未按时 { $clock }
deadlines_tip_title = { $target } 的截止时间
deadlines_tip_others = 同时到期的其他目标
deadlines_tip_hint_line = 点击查看此截止时间的历史

## Findings and Export

findings_kind_deadline = 未按时
findings_missed_deadline = { $target } 在{ $date }比截止时间{ $due }晚了{ $by }。
findings_deadline_cause = 最大的延迟来自：{ $part }。
findings_deadline_unfinished = { $cycles ->
    [1] { $target } 在{ $date }未赶上截止时间{ $due }，有{ $tasks }个任务尚未完成。
   *[other] { $target } 自{ $date }起连续{ $cycles }个时次未赶上截止时间{ $due }，且均未完成。
}

full_table_deadlines = 全部截止时间和时次
deadlines_none_given = 没有截止时间。请设置一个，例如 --deadline '*/00/products=06:30'，或添加含 task 和 deadline 列的表格。
deadlines_not_used = 有一个截止时间未采用：{ $cause }
deadlines_more_not_used = 文件中另有{ $count }个截止时间未采用。
deadlines_nothing_to_switch_off = 没有文件为“{ $target }”设置截止时间，无需停用。
deadlines_left_out = { $count ->
    [1] 快照缺少“{ $target }”的部分任务，因此略去了它的截止时间。
   *[other] 快照缺少“{ $target }”及其他目标的部分任务，因此略去了{ $count }个截止时间。
}
