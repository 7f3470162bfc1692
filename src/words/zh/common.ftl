### The Simplified Chinese catalogue. Each file has the entries of its namesake in ../en, whose comments explain them.
###
### A space stands between Chinese and a Latin word or a name. None stands beside a number, a date or a duration.
###
### One thing has one term:
###
### task 任务 · job 作业 · run 运行 · attempt 尝试 · cycle 时次 · family 任务族 · suite 套件 · glob 通配符
### usual 平时 · late 偏晚 · delay 延迟 · slow 偏慢 · stuck 卡住 · overdue 逾期 · held up 受阻 · killed 被终止
### finding 发现 · forecast 预测 · deadline 截止时间 · margin 余量 · slack 松弛时间 · critical path 关键路径
### wait 等待 · queue time 排队时间 · held 挂起 · time limit 时限 · partition 分区 · core hours 核时 · backfill 回填
### resource 资源 · worker 执行器 · makespan 总工期 · plan 规划 · replay 回放 · what-if 假设分析 · pilot 先导作业
### source 数据源 · snapshot 快照 · extract 节选 · filter 筛选 · Follow 跟踪 · dwell 滞留 · simulation 仿真

## Joining

join_sentences = { $first }{ $second }
join_list = { $first }、{ $second }
join_last_of_list = { $first }和{ $second }

## Durations

duration_millis = { $millis }毫秒
duration_seconds = { $seconds }秒
duration_minutes = { $seconds ->
    [0] { $minutes }分钟
   *[other] { $minutes }分{ $seconds }秒
}
duration_hours = { $minutes ->
    [0] { $hours }小时
   *[other] { $hours }小时{ $minutes }分
}
duration_days = { $hours ->
    [0] { $days }天
   *[other] { $days }天{ $hours }小时
}
duration_years = { $years }年
clock_days_earlier = { $clock } −{ $days }天
clock_days_later = { $clock } +{ $days }天

## Dates

date_month = { $month }月
date_short = { $month }{ $day }日
date_full = { $year }年{ $month }{ $day }日
date_with_weekday = { $date } { $weekday ->
    [1] 周一
    [2] 周二
    [3] 周三
    [4] 周四
    [5] 周五
    [6] 周六
   *[7] 周日
}
date_and_time = { $date } { $clock }
cycle_instant = { $date } { $clock } UTC
date_simulated = 第{ $number }天
dates_range = { $first }至{ $last }
dates_within_year = { $year }年{ $first }至{ $last }
dates_within_month = { $year }年{ $month }{ $first_day }日至{ $last_day }日

## Figures

amount_tiny = 不足0.01
share_tiny = 不足0.01%
share_nearly_all = 超过99.99%
numbered_resource = { $number }号
times_in_zone = 时区为 { $zone }。
count_tasks = { $count }个任务

## How an attempt ended

outcome_complete = 完成
outcome_failed = 失败
outcome_killed = 被终止
outcome_forced_complete = 强制完成
outcome_running = 仍在运行
outcome_submitted = 仍在等待
outcome_unknown = 结果未知

## Captions and cells

title_in_context = { $heading }：{ $title }
caption_data_set = { $data_set }。
part_of_rows = 第{ $first }至{ $last }项，共{ $total }项
list_and_more = { $first } 及另外{ $more }个
with_aside = { $value }（{ $aside }）
previous_page = 上一页
next_page = 下一页
nothing_passes = 没有符合筛选条件的内容。
nothing_to_list = 这些文件中没有此类内容。
attempts_title = 尝试记录

## Labels and measures

attribute_user = 用户
attribute_state = 状态
attribute_account = 账户
attribute_partition = 分区
attribute_qos = QOS
attribute_exit = 退出码
attribute_process = 流程步骤
attribute_tags = 其他列
attribute_cores = 核数
attribute_nodes = 节点数
attribute_gpus = GPU 数
attribute_held_s = 挂起时长
attribute_time_limit_s = 时限
attribute_memory_requested_bytes = 申请内存
attribute_memory_peak_bytes = 峰值内存
attribute_cpu_s = CPU 时间

dimension_node = 节点
dimension_task = 名称
dimension_suite = 套件
dimension_outcome = 结果
dimension_size = 规模
dimension_length = 时长
dimension_day = 日
dimension_week = 周
dimension_month = 月
dimension_no_value = （无）
count_cores = { $count }核
size_class = { $fewest }至{ $most }核
length_class = { $shortest }至{ $longest }
length_class_shortest = 不足{ $longest }
length_class_longest = { $shortest }及以上
