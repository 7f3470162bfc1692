legend_title = 图例
legend_waited = 等待
legend_straggler = 最忙的
legend_incomplete = 导出不完整
legend_perfect_split = 理想均分
legend_critical_path = 关键路径
legend_usual_slot = 平时的时段
legend_did_not_run = 未运行

axis_month = { $year }年{ $month }

tip_attempt = 尝试
tip_attempt_number = 第{ $number }次，共{ $out_of }次
tip_outcome = 结果
tip_submitted = 提交
tip_started = 开始
tip_ended = 结束
tip_time_in_zone = { $time } { $zone }
tip_waited = 等待时长
tip_ran = 运行时长
