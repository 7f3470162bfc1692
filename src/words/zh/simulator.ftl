simulator_error_too_many_to_replay = replay：日志中的任务超过了{ $limit }个的上限。
simulator_error_nothing_to_replay = 此场景要回放日志，但没有加载含已运行任务的日志。请添加日志，或关闭回放。
simulator_error_nothing_passes = 此仿真中没有符合筛选条件的任务。
simulator_error_no_scenario = 这些文件中没有场景，也没有可用来生成场景的调度表。
simulator_note_replays_table = 没有场景，因此用默认设置在调度表自身的服务器上回放。
simulator_note_log_unused = 场景的 replay 为 false，因此未使用日志。
simulator_note_assign_failed = 报警：{ $count }个任务以分配失败（assign-failed）结束。

simulator_table_tasks = 仿真的任务
simulator_table_servers = 仿真的服务器
simulator_table_samples = 仿真的采样

## The scenario's form

simulator_scenario = 场景
simulator_save = 保存为文件
simulator_last_of_files = 在{ $count }个场景文件中，只使用了 { $file }。要改用其他文件，请在“数据源”中跳过此文件。
simulator_undo = 撤销全部修改
simulator_showing_last_valid = 下方是最近一个可运行的场景的结果。
simulator_field_in_row = { $list ->
    [servers] 服务器第{ $row }行：{ $field }
    [downtimes] 停机第{ $row }行：{ $field }
   *[work] 计算任务第{ $row }行：{ $field }
}
simulator_remove_row = { $list ->
    [servers] 删除服务器第{ $row }行
    [downtimes] 删除停机第{ $row }行
   *[work] 删除计算任务第{ $row }行
}
simulator_add_row = { $list ->
    [servers] 添加服务器
    [downtimes] 添加停机
   *[work] 添加计算任务
}

simulator_settings = 设置
simulator_field_longest_dwell = 最长滞留时间（毫秒）
simulator_field_longest_response = 最长响应时间（毫秒）
simulator_field_most_reassignments = 最多重新分配次数
simulator_field_silence = 无响应多久后禁用（毫秒）
simulator_field_tolerance = 允许的超限比例
simulator_field_seed = 随机种子
simulator_field_replay = 回放已加载的日志

simulator_servers = 服务器
simulator_field_address = 地址
simulator_field_port = 端口
simulator_field_type = 类型
simulator_field_cores = 核数
simulator_field_gpus = GPU 数
simulator_field_memory_gb = 内存（GB）
simulator_field_contents = 仅限这些内容
simulator_field_queue = 等待队列长度
simulator_field_latency = 时延（毫秒）
simulator_field_refusal_rate = 拒绝比例
simulator_field_registers_at = 注册时间（秒）
simulator_field_deregisters_at = 注销时间（秒）

simulator_downtimes = 停机
simulator_field_server = 服务器
simulator_field_kind = 类别
simulator_field_from = 开始（秒）
simulator_field_to = 结束（秒）
simulator_downtime_outage = 故障
simulator_downtime_maintenance = 维护

simulator_period = 时段
simulator_field_start = 开始时间
simulator_field_duration = 时长（秒）
simulator_field_peak_from = 高峰开始（秒）
simulator_field_peak_to = 高峰结束（秒）
simulator_field_peak_factor = 高峰任务量倍数

simulator_work = 计算任务
simulator_field_content = 计算任务内容
simulator_field_class = 计算任务分类
simulator_field_priority = 优先程度
simulator_field_module = 所属模块
simulator_field_source = 产生方
simulator_field_per_second = 每秒任务数
simulator_field_run = 平均运行（毫秒）
simulator_field_fixed = 时长固定
simulator_field_bytes = 数据字节数
simulator_field_memory_mb = 内存（MB）
simulator_field_gpu = 需要 GPU
simulator_field_failure_rate = 失败比例

## What-ifs

simulator_outage = 如果高峰时一台服务器宕机会怎样？
simulator_peak = 第{ $from }秒至第{ $to }秒到达的任务最多。
simulator_outage_server = 要停掉的服务器
simulator_take_down = 停掉它
simulator_bring_back = 全部恢复
simulator_downtimes_effect = 停机前后对比
simulator_without_downtimes = 全部正常
simulator_with_downtimes = 有停机
simulator_got_no_server = 未分配到服务器
simulator_slowest_response = 最慢的响应
simulator_no_downtime = 此场景中没有服务器停机。
simulator_down_between = { $server } 在第{ $from }秒至第{ $to }秒宕机。
simulator_down_from = { $server } 从第{ $from }秒起宕机。
simulator_maintenance_between = { $server } 在第{ $from }秒至第{ $to }秒处于维护状态。
simulator_maintenance_from = { $server } 从第{ $from }秒起处于维护状态。
simulator_more_downtimes = 另有{ $count }次停机。

simulator_fewest = 最少几台服务器仍能满足限值？
simulator_fewest_note = 响应太晚或分配不到服务器的任务算作超限。服务器会被逐台去掉。
simulator_fewest_find = 求最少台数
simulator_fewest_adopt = 按此仿真
simulator_fewest_description = 超限任务的比例与服务器数的关系
simulator_fewest_too_few = 即使用{ $servers }台服务器，仍有{ $missed }的任务超限，而允许的比例为{ $allowed }。需要增加服务器。
simulator_fewest_none_spare = 若允许{ $allowed }的任务超限，则一台服务器也不能少。
simulator_fewest_enough = 若允许{ $allowed }的任务超限，则{ $servers }台服务器中只需{ $needed }台。
simulator_fewest_one_fewer = 只用{ $servers }台时，{ $tasks }个任务中会有{ $missed }个超限。
simulator_fewest_with_downtimes = 每种配置都是在场景的全部停机条件下测试的。

## The result

simulator_side_real = 实际运行
simulator_side_simulated = 仿真结果
simulator_side_real_after_title = 实际
simulator_side_simulated_after_title = 仿真
simulator_title_with_side = { $title }（{ $side }）
simulator_side_lead_in = { $side }：
simulator_side_verdicts = { $side }：判定结果
simulator_in_detail = 仿真详情
