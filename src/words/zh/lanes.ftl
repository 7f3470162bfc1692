lanes_busiest_shown = 共{ $total }个，显示最忙的{ $shown }个。
lanes_rows_shown = 显示{ $range }。
lanes_range_by_load = { $range }，按负载排序
lanes_range_by_start = { $range }，按开始时间排序
lanes_busier_resources = 更忙的资源
lanes_less_busy_resources = 更闲的资源
lanes_previous_resources = 上一页资源
lanes_next_resources = 下一页资源
lanes_earlier_pilots = 更早的先导作业
lanes_later_pilots = 更晚的先导作业

lanes_worker = 执行器{ $number }
lanes_pilot = 先导作业{ $number }
lanes_script = 脚本 #{ $number }
lanes_script_number = #{ $number }
lanes_ungrouped = 未分组

lanes_key_busy = 忙碌
lanes_key_idle = 空闲
lanes_key_never_ended = 一直未结束
lanes_key_unmet_need = 有需求未满足

lanes_tip_load = 负载
lanes_tip_runs = 运行
lanes_tip_lane = 位置
lanes_tip_start = 开始
lanes_tip_takes = 用时
lanes_tip_cost = 成本
lanes_tip_outcome = 结果
lanes_tip_worst = 最差结果
lanes_tip_note = 备注
lanes_tip_never_ended = 它没有 END 记录。
lanes_tip_open_run = 点击在时间线上打开
lanes_tip_open_history = 点击查看其历史
