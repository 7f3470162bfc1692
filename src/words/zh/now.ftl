now_title = 当前：{ $time } { $zone }
now_title_log_end = 日志结束时：{ $time } { $zone }
now_clock_on_date = { $date } { $clock }
now_panel = 当前状况
now_nothing_open = 没有正在进行或已失败的任务，也没有已知到期的任务。
now_badge_quiet = 无新记录
now_quiet = 日志已没有新记录：最后一条在{ $time }，距今{ $silence }。可能是工作停了，也可能只是日志停了。

## What needs a person

now_failed = { $task } 于{ $time }失败，尚未重试。
now_overdue = { $task } 已逾期：平时在{ $time }就已提交。
now_stuck_running = { $task } 从{ $time }运行至今，远超平时。
now_stuck_submitted = { $task } 从{ $time }等待至今仍未开始，远超平时。
now_holds_up = 它使{ $tasks }个任务受阻。
now_more_troubles = 另有{ $tasks }个任务失败、逾期或卡住。
now_unfinished = { $tasks }个任务未完成：{ $states }。
now_state_count = { $count }个{ $state }

now_state_failed = 失败
now_state_overdue = 逾期
now_state_running = 运行中
now_state_submitted = 已提交
now_state_blocked = 受阻
now_state_waiting = 等待中
now_state_stuck = 卡住

## Expected ends

now_the_rest = 其余任务
now_on_cycle = { $name }（{ $cycle }）
now_range = { $earliest }至{ $latest }
now_expected = { $subject } 预计在{ $end }左右结束（{ $range }）{ $assumes ->
    [retried] ，前提是现在就重试失败的任务。
    [submitted] ，前提是现在就提交逾期的任务。
    [ends] ，前提是卡住的任务能自行结束。
   *[nothing] 。
}
now_no_forecast = { $subject } 无法预测：其路径上的每个任务都需要{ $cycles }个已完成的时次。
now_partly_open = { $subject } 无法预测，因为目前还不能预计其全部任务都会在此时次运行。
now_later_than_usual = 比平时晚{ $delay }。
now_deadline_missed = 已错过截止时间{ $due }。
now_deadline_after = 比截止时间{ $due }晚{ $margin }。
now_deadline_close = 截止时间{ $due }就在此范围内。
now_deadline_before = 比截止时间{ $due }早{ $margin }。
now_deadline_unknown = 截止时间为{ $due }。
now_badge_missed = 未按时
now_badge_at_risk = 有风险
now_more_deadlines = 另有{ $count }个截止时间的目标尚未完成。
now_more_families = 另有{ $count }个任务族未完成，可通过任务筛选查看。

## The table

now_table = 截至{ $time }未完成的任务
now_table_note = 按设计，实际结束时间十次中有九次会落在范围内。
now_column_task = 任务
now_column_state = 状态
now_column_end = 预计结束
now_column_range = 范围
now_column_since = 起始时间
now_column_cycle = 时次
now_column_note = 备注
now_held_up_by = 受阻于 { $task }{ $assumes ->
    [retried] ，预测假定立即重试该任务。
    [submitted] ，预测假定立即提交该任务。
    [ends] ，预测假定该任务能自行结束。
   *[nothing] 。
}
now_if_retried = 预测假定立即重试。
now_if_submitted = 预测假定立即提交。
now_if_not_hung = 预测假定任务能自行结束。
now_too_little_history = 时次太少，无法预测。

## Timeline

now_still_to_come = 还有{ $tasks }个任务待运行。
now_marker = 当前 { $clock }
now_marker_log_end = 日志结束 { $clock }
now_marker_tip = 此后的情况未知
now_tip_time = 时间
now_key_expected = 预计
now_key_range = 结束时间的范围
now_tip_title = 预计：{ $task }
now_tip_hint = 点击查看详情
now_tip_runs = 运行
now_tip_last = 最后结束的
now_tip_start = 预计开始
now_tip_end = 预计结束
now_tip_assumes = 前提
now_assumes_retried = 现在就重试失败的任务
now_assumes_submitted = 现在就提交逾期的任务
now_assumes_not_hung = 卡住的任务能自行结束
now_this_run = 本次运行
now_not_run_yet = 尚未运行。

## Choosing another moment

now_step_back = 回到过去的时刻
now_step_back_hint = 查看任一时刻当时已知的情况和预测。
now_sample = 以示例截止时间回看10月25日的延迟
now_notice = { $bold }截至{ $time }（{ $zone }）已知的情况。{ $bold }所有视图都不含此后的内容。
now_notice_after_log = { $bold }当前时间设为{ $time }（{ $zone }）。{ $bold }这晚于日志的结尾，因此视为日志此后没有新记录。
now_field = 当前时间
now_steps = 调整当前时间
now_earlier = 往前{ $span }
now_later = 往后{ $span }
now_back_to_end = 回到日志结尾
now_back_to_clock = 回到现在
now_nothing_yet = 那时还没有可显示的内容。
now_data_set = { $data_set }，截至{ $time }
