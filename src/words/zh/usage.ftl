view_usage = 用量
usage_field_metric = 指标
usage_field_key = 分组
usage_no_jobs = 符合筛选条件的作业都没有开始。
usage_no_jobs_in_files = 这些文件中的作业都没有开始。

## The figures

usage_jobs = 作业数
usage_jobs_definition = 已开始的作业。重新排队的作业每次都计入。
usage_failed = 失败
usage_failed_definition = 开始后失败的作业。取消不算失败。
usage_core_hours = 核时
usage_core_hours_definition = 核数乘以运行时长。
usage_gpu_hours = GPU 卡时
usage_gpu_hours_definition = GPU 数乘以运行时长。
usage_run_hours = 运行小时数
usage_run_hours_definition = 运行时长，不论作业用了多少核。
usage_mean_wait = 平均等待时间
usage_wait_definition = 从提交到开始，含作业挂起的时间。
usage_mean_queued = 平均排队时间
usage_median_queued = 排队时间中位数
usage_p90_queued = 排队时间第90百分位
usage_queued_definition = 从作业可调度到开始；文件未给出可调度时间时，从提交算起。
usage_cpu_efficiency = CPU 效率
usage_cpu_efficiency_definition = CPU 时间与核时之比。
usage_memory_efficiency = 内存效率
usage_memory_efficiency_definition = 峰值内存与申请内存之比。
usage_time_efficiency = 时间效率
usage_time_efficiency_definition = 运行时长与时限之比。
usage_efficiency_basis = 统计的是{ $jobs }个作业中已完成且两项数据齐全的{ $measured }个。
usage_jobs_without_cores = 有{ $jobs }个作业的核数未知，未计入。

usage_sentence_most = { $metric }：{ $name } 最多，为{ $value }，占总量{ $all }的{ $share }。
usage_sentence_longest = { $metric }：{ $name } 最长，为{ $value }，这些作业整体为{ $all }。
usage_sentence_lowest = { $metric }：{ $name } 最低，为{ $value }，这些作业整体为{ $all }。
usage_sentence_of_all = { $metric }：这些作业整体为{ $all }。
usage_numbered_name = { $key }“{ $name }”
usage_metric_not_known = { $metric }：文件中没有这些作业的此项数据。

## The charts and the table

usage_key = { $key ->
    [user] 用户
    [state] 状态
    [account] 账户
    [partition] 分区
    [qos] { " " }QOS
    [exit] 退出码
    [process] 流程步骤
    [tags] 其他列
    [cores] 核数
    [nodes] 节点数
    [gpus] { " " }GPU 数
    [held_s] 挂起时长
    [time_limit_s] 时限
    [memory_requested_bytes] 申请内存
    [memory_peak_bytes] 峰值内存
    [cpu_s] { " " }CPU 时间
    [node] 节点
    [task] 名称
    [suite] 套件
    [outcome] 结果
    [size] 规模
    [length] 时长
    [day] 日
    [week] 周
    [month] 月
   *[other] { " " }{ $key }
}
usage_metric_by_key = { $metric }（按{ $key }）
usage_highest_of = 共{ $total }个，显示最高的{ $shown }个。
usage_lowest_of = 共{ $total }个，显示最低的{ $shown }个。
usage_over_time = { $metric }随时间的变化
usage_over_time_of_hours = 每{ $step }内的用量。
usage_over_time_of_counts = 按每{ $step }内开始的作业统计。
usage_over_time_of_all = 按每{ $step }内开始的全部作业统计。
usage_other_groups = 其他{ $count }个
usage_all_jobs = 全部作业
usage_tip_filter = 点击只看这些作业
usage_tip_share = 占总量
usage_tip_measured = 有数据的作业
usage_tip_time = 时间
usage_table = 全部指标（按{ $key }）
usage_table_note = 统计已开始的作业，只计所选日期内的部分。
usage_overlap_of_nodes = 作业在它的每个节点上各计一次，核数在各节点间平分。
usage_overlap_of_periods = 作业在它运行过的每个时段各计一次，小时数按在该时段内运行的部分计算。
usage_table_efficiencies = 效率只统计已完成且两项数据齐全的作业：{ $list }。
usage_measured_jobs = { $resource ->
    [cpu_efficiency] CPU 效率
    [memory_efficiency] 内存效率
   *[other] 时间效率
}{ $jobs }个

## Tiles and occupancy

usage_tile_jobs = { $jobs }个作业{ $users ->
    [0] { "" }
   *[other] ，{ $users }个用户
}{ $nodes ->
    [0] { "" }
   *[other] ，{ $nodes }个节点
}
usage_tile_of_capacity = 按{ $cores }计
usage_tile_of_most_seen = 按观测到的最大同时使用量{ $cores }计
usage_tile_queue_time = 排队时间
usage_tile_queue_note = 中位数，九成作业在{ $p90 }内开始
usage_tile_queue_of_few = 中位数，仅有{ $jobs }个作业有排队时间
usage_tile_failed = { $jobs }个作业
usage_tile_failed_with_cost = { $jobs }个作业，消耗{ $hours }核时
usage_tile_of_completed = 按{ $jobs }个已完成作业计

usage_occupancy = 占用率
usage_occupancy_description = 使用中和排队中的核数随时间的变化，与容量对比
usage_occupancy_result = 在{ $days }的{ $length }内，这些作业占用了{ $cores }的{ $share }。
usage_occupancy_of_most_seen = 在{ $days }的{ $length }内，这些作业占用了{ $cores }（观测到的最大同时使用量）的{ $share }。
usage_capacity_exceeded = 有时使用的核数超过了此值，说明容量设得太低。
usage_incomplete_note = 在画斜线的时段，导出的数据似乎只含长作业。
usage_occupancy_note = 每列是{ $step }的平均值。
usage_queue_is_cut = 最长的队列超出了坐标轴。
usage_key_queued = 排队中的核
usage_key_capacity = 容量
usage_tip_in_use = 使用中的核
usage_tip_of_capacity = 占容量
usage_tip_queued = 排队中的核

## Requested against used

requests_title = 申请量与使用量
requests_field_key = 申请量分组
requests_note = 统计已完成的作业。箭头从申请量指向实际够用的量，两者都按能覆盖其中{ $fitted }的作业取值。
requests_cores_by_mean = 核数按平均使用量计算，因此有短暂并行阶段的作业需要更多。
requests_most_unused = 共{ $total }个，显示闲置核时最多的{ $shown }个。
requests_largest = 共{ $total }个，显示最大的{ $shown }个。
requests_only_time = 文件中没有 CPU 时间和峰值内存。对于 sacct，需要导出作业步才有这些数据。
requests_none = 没有同时带申请量和使用量的已完成作业。为此，sacct 须输出作业步，Nextflow 的 trace.fields 须包含 cpus、memory 和 time。
requests_completed = 已完成
requests_unused = 闲置核时
requests_cores = 核数
requests_memory = 内存
requests_time = 时限
requests_change = { $requested } → { $suggested }
requests_out_of_memory = 但有{ $jobs }个内存不足
requests_timed_out = 但有{ $jobs }个超时
full_table_usage = 各组的用量
full_table_requests = 各组的申请量
