## The terms of T/CPHA 19-2023

dispatch_class_control = 设备控制类
dispatch_class_decision = 实时决策类
dispatch_class_planning = 作业计划类
dispatch_class_other = 其他类

dispatch_type_high_concurrency = 高并发型
dispatch_type_compute_intensive = 计算密集型
dispatch_type_other = 其他类型
dispatch_servers_of_type = { $server_type }服务器
dispatch_servers_of_unknown_type = 类型未知的服务器

dispatch_state_enabled = 启用
dispatch_state_maintenance = 维护
dispatch_state_disabled = 禁用

dispatch_level_notice = 通知
dispatch_level_warning = 预警
dispatch_level_alarm = 报警

## The view

dispatch_mode_audit = 核查
dispatch_mode_simulator = 仿真
dispatch_throughput_unit = 统计表中吞吐量的统计间隔
dispatch_needs_table = 这些文件中没有调度表。调度表每个计算任务一行，含计算任务编号、计算任务分类、服务器IP地址、接收时间、分配时间、响应时间、结束时间等列。仿真不需要调度表。
dispatch_error_no_table = 这些文件中没有调度表。调度表含计算任务编号、计算任务分类、服务器IP地址、接收时间、分配时间、响应时间、结束时间等列。
dispatch_error_nothing_passes = 没有符合筛选条件的任务。
dispatch_period = { $start }（{ $zone }）起的{ $length }

dispatch_all_kept = { $total }项原则全部符合。
dispatch_all_kept_for_the_rest = { $total }项原则只对其余任务成立。
dispatch_got_no_server = { $tasks }个任务中有{ $failed }个（{ $share }）没有分配到服务器。
dispatch_late_on_server = 响应超限的{ $late }个任务中，有{ $count }个发往 { $server }。
dispatch_blame_server = 其中{ $count }个发往 { $server }。
dispatch_failed_on_server = 其中{ $count }个是在分配给 { $server } 时失败的。
dispatch_blame_class = 其中{ $count }个属于{ $class }。
dispatch_nothing_to_judge = 没有可判定的任务。请添加调度表。
dispatch_none_broken = 未发现不符合的原则，{ $total }项中有{ $unknown }项无法判定。
dispatch_some_broken = { $total }项原则中有{ $broken }项不符合。
dispatch_basis = 依据 T/CPHA 19-2023，以手册中的解读为准。

dispatch_tile_received = 接收的任务
dispatch_tile_assignment_rate = 分配率
dispatch_tile_completion_rate = 完成率
dispatch_tile_of_received = 占接收的任务
dispatch_tile_over_limit = 响应超限
dispatch_tile_slowest = 最慢的用了{ $time }
dispatch_tile_unanswered = { $count }个始终没有响应
dispatch_tile_alarms = 报警
dispatch_tile_no_samples = 但服务器没有采样数据
dispatch_tile_warnings = 另有{ $count }次预警

## Verdicts

dispatch_verdicts = 判定结果
dispatch_principle_response = 响应时间不超过所属分类的限值
dispatch_principle_order = 按优先程度依次分配
dispatch_principle_server_type = 使用首选类型的服务器
dispatch_principle_even_load = 同类型服务器负载均衡
dispatch_kept = 符合
dispatch_broken = 不符合
dispatch_not_judged = 无法判定
dispatch_verdict_line = { $principle }：{ $answer }。{ $reason }

dispatch_response_not_judged = 没有同时带分配时间和响应时间的任务。
dispatch_response_broken = { $judged }个任务中有{ $breaches }个响应超限。
dispatch_response_broken_or_unanswered = { $judged }个任务中有{ $breaches }个未及时得到响应。
dispatch_response_unanswered = { $count }个任务始终没有得到响应。
dispatch_response_kept = { $judged }个任务全部及时得到响应。
dispatch_response_left_out = 未计入：{ $count }个没有服务器、响应未记录或尚未到响应限值的任务。

dispatch_order_not_judged = 没有同时带优先程度和分配时间的任务。
dispatch_order_broken = { $judged }个任务中有{ $breaches }个抢在了应先分配的任务之前。
dispatch_order_kept = { $judged }个任务全部按顺序分配。

dispatch_server_type_needs_table = 需要一张服务器表，含服务器IP地址和服务器类型两列。
dispatch_server_type_not_judged = 有首选类型的任务都没有分配到服务器表中的服务器。
dispatch_server_type_broken = 有首选类型的{ $judged }个任务中，{ $breaches }个分配到了其他类型。
dispatch_server_type_kept = 有首选类型的{ $judged }个任务全部分配到了该类型。
dispatch_server_type_left_out = 未计入：{ $count }个任务，其服务器不在服务器表中。

dispatch_load_not_judged = 没有哪种类型有两台以上的服务器运行过任务。
dispatch_load_even = { $count }台{ $servers }的标准差为{ $deviation }，即平均值的{ $share }。
dispatch_load_uneven = { $count }台{ $servers }的标准差为{ $deviation }，即平均值的{ $share }，其中 { $busiest } 负载最重。
dispatch_load_types_unknown = 不在服务器表中的服务器，实际上可能属于不同的类型。
dispatch_load_unanswered = 始终没有响应的任务不计入忙碌时长，因此一台服务器挂死会使其他服务器显得过载。

dispatch_breaches_summary = 涉及的{ $count }个任务
dispatch_breaches = 判定涉及的任务
dispatch_breaches_cut = 这是最严重的{ $count }个。“runlens dispatch --breaches”可列出全部。
dispatch_column_id = 计算任务编号
dispatch_column_content = 计算任务内容
dispatch_column_server = 服务器
dispatch_column_received = 接收时间
dispatch_column_what_happened = 情况

dispatch_breach_late_response = 响应用了{ $took }，限值为{ $limit }。
dispatch_breach_no_response = { $waited }后仍无响应，限值为{ $limit }。
dispatch_breach_went_ahead = 优先程度为{ $priority }，却抢在了 { $other } 之前，后者优先程度为{ $other_priority }，已等待{ $waited }。
dispatch_breach_went_ahead_of_unnamed = 优先程度为{ $priority }，却抢在了另一个任务之前，后者优先程度为{ $other_priority }，已等待{ $waited }。
dispatch_breach_wrong_type = 首选{ $preferred }服务器，实际分配到{ $used }服务器。
dispatch_breach_on_busiest = 在同类型中最忙的服务器上运行了{ $run_time }。

## Statistics

dispatch_statistics = 统计指标
dispatch_statistics_note = 平均值 ± 标准差，下方为最小值和最大值。
dispatch_statistics_server_note = 服务器的完成率以分配给它的任务为基数。
dispatch_statistics_cut = 另有{ $count }个模块或服务器，可在命令行中查看。
dispatch_statistics_only_means = 这些是平均值。CSV 和 JSON 中还有最小值、最大值和标准差。
dispatch_overall = 总体
dispatch_by_class = 按计算任务分类
dispatch_by_module = 按所属模块
dispatch_by_server = 按服务器
dispatch_column_tasks = 任务数
dispatch_column_assigned = 分配率
dispatch_column_complete = 完成率
dispatch_column_over_limit = 超限
dispatch_column_unanswered = 无响应
dispatch_column_assign_failed = 分配失败
dispatch_column_response = 响应时间
dispatch_column_processing = 处理时间
dispatch_column_dwell = 滞留时间
dispatch_column_efficiency = 执行效率
dispatch_column_throughput = 吞吐量
dispatch_mean_and_deviation = { $mean } ± { $deviation }
dispatch_range = { $least }至{ $most }

## Charts

dispatch_responses = 响应时间与各类限值
dispatch_responses_note = 按从分配到响应的用时统计的任务数。
dispatch_responses_over = { $total }个中有{ $over }个超过{ $limit }
dispatch_responses_description = { $class }的响应时间：{ $total }个中有{ $over }个超过{ $limit }
dispatch_responses_limit = 限值
dispatch_responses_and_more = { $time }+
dispatch_responses_tip_over = 超过{ $time }
dispatch_responses_never = 无响应
dispatch_responses_tip_never = 始终没有响应

dispatch_throughput = 吞吐量
dispatch_throughput_note = 执行完成的任务的数据字节数，每{ $length }统计一次。
dispatch_throughput_description = 吞吐量随时间的变化。
dispatch_waiting = 等待中的任务
dispatch_waiting_note = 同时等待服务器的最大任务数。
dispatch_waiting_description = 等待中的任务数随时间的变化。
dispatch_waiting_tip = 同时等待

dispatch_loads = 各服务器的负载
dispatch_loads_busy_time = 忙碌时长。
dispatch_loads_busy_time_per_core = 每核忙碌时长。
dispatch_loads_description = 此类型各服务器的负载

## Servers and alarms

dispatch_health = 服务器与报警
dispatch_health_counts = { $alarms }次报警、{ $warnings }次预警、{ $notices }条通知。
dispatch_health_none_failed = 没有分配失败的任务。
dispatch_health_failed = 因分配失败报警{ $alarms }次。
dispatch_health_no_samples = 没有服务器的采样数据。
dispatch_health_add_samples = 可添加一张含时间、服务器IP地址、CPU负载、GPU负载、内存使用率和网络流量各列的表格。
dispatch_health_cut = 共{ $total }台服务器，显示问题最多的{ $shown }台。
dispatch_health_description = 各服务器的状态随时间的变化。报警见下表。
dispatch_health_tip_state = 状态
dispatch_health_tip_from = 大约始于
dispatch_health_tip_moment = { $moment } { $zone }
dispatch_health_tip_for = 大约持续

dispatch_alarms = 报警
dispatch_alarms_cut = 共{ $total }条，显示最严重的{ $shown }条。
dispatch_column_time = 时间
dispatch_column_level = 级别
dispatch_column_task = 任务

dispatch_alarm_disabled = 服务器停止响应，已禁用。
dispatch_alarm_enabled = 服务器恢复响应，已启用。
dispatch_alarm_cpu = CPU 负载为{ $value }%，阈值为{ $threshold }%。
dispatch_alarm_gpu = GPU 负载为{ $value }%，阈值为{ $threshold }%。
dispatch_alarm_memory = 内存使用率为{ $value }%，阈值为{ $threshold }%。
dispatch_alarm_network = 网络流量为 { $value } Mbit/s，阈值为 { $threshold } Mbit/s。
dispatch_alarm_not_assigned = 一个“{ $content }”任务分配失败。
dispatch_alarm_no_server = 一个“{ $content }”任务没有可用的服务器。
dispatch_alarm_source = 产生方为 { $source }。
