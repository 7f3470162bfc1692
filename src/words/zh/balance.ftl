## The verdict

balance_nothing_ran = 这段时间内没有任何运行。
balance_filtered = 只统计符合筛选条件的工作，因此不代表资源的总体繁忙程度。
balance_chosen = { $name } 的负载为{ $load }，{ $share }的时间有任务在运行。
balance_one_resource = 全部工作都在 { $name } 上运行，忙碌了{ $load }。
balance_one_node = 全部工作都在 { $name } 上运行，负载为{ $load }。
balance_even = 工作分配均衡。最忙的 { $name } 运行了{ $load }，平均为{ $mean }。
balance_even_cores = 工作分配均衡。最忙的 { $name } 负载为{ $load }，平均为{ $mean }。
balance_straggler = { $name } 拖慢了整批工作：它忙碌了{ $load }，而平均为{ $mean }，比其余资源都晚结束{ $lag }。
balance_straggler_cores = { $name } 拖慢了整批工作：它的负载为{ $load }，而平均为{ $mean }，比其余资源都晚结束{ $lag }。
balance_busiest = { $name } 负载最重，为{ $load }，平均为{ $mean }。
balance_busiest_not_last = { $name } 负载最重，为{ $load }，平均为{ $mean }。最后结束的是 { $last }。
balance_least = 负载最轻的是 { $names }，为{ $load }。
balance_least_nothing = 没有运行任何任务的是 { $names }。
balance_core_hours = { $hours }核时
balance_share_of_cores = 自身可用核时的{ $share }

balance_sizes_may_differ = 节点的规模或用途可能不同，负载不均不一定是问题。
balance_idle_of_nodes = 文件未给出各节点的核数，因此节点只在没有作业时才算空闲。要查看空闲核，请添加全部节点的列表，例如 Slurm 的“scontrol show nodes”的输出。
balance_sizes_differ = 节点规模不同，因此负载按各节点自身核数的占比计算。
balance_idle_of_cores = 空闲时间按列表中的{ $cores }核计算，包含节点停机的时间。
balance_without_cores = 有{ $count }次尝试未给出核数，按每个节点1核计算。

balance_period = 从{ $from }到{ $to }（{ $zone }）。
balance_period_with_gaps = 从{ $from }到{ $to }（{ $zone }）之间所选的日期。
balance_incomplete_left_out = 统计从第一个作业结束的{ $time }（{ $zone }）算起。在此之前，导出的数据似乎只含长作业。
balance_incomplete_counted = 在第一个作业结束的{ $time }（{ $zone }）之前，导出的数据似乎只含长作业。这段时间已计入，看起来比实际空闲。
balance_lacks_running = 导出的数据中没有仍在运行的作业，因此最后几小时可能看起来比实际空闲。

balance_arrived_over = 这些工作是在{ $span }内陆续到达的，不属于同一批，因此不回放其他分配方案。
balance_arrival_unknown = 文件无法表明全部工作同时就绪，因此不回放其他分配方案。
balance_nodes_shared = 节点同时运行了多个作业，无法按执行器之间的分配来回放。
balance_open_queue = 回放队列

balance_left_out_untimed = 未计入：{ $untimed }次缺少开始或结束时间的尝试。
balance_left_out_without_resource = 未计入：{ $without_resource }次未注明资源的尝试。
balance_left_out_both = 未计入：{ $without_resource }次未注明资源的尝试，以及{ $untimed }次缺少开始或结束时间的尝试。

## Tiles

balance_attempts = { $count }次尝试
balance_resources = { $count }个资源
balance_nodes = { $count }个节点
balance_tile_period = 时段
balance_tile_load = 负载
balance_tile_failed = 失败
balance_tile_failed_note = 占全部尝试的{ $share }
balance_tile_makespan = 总工期
balance_tile_makespan_note = 从最早开始到最晚结束
balance_tile_mean = 平均负载
balance_tile_deviation = 标准差
balance_tile_deviation_note = 按各资源的负载计算
balance_tile_imbalance = 不均衡度
balance_tile_imbalance_note = 最忙的高出平均值的比例
balance_tile_idle = 空闲
balance_tile_idle_note = 占资源总时间
balance_tile_idle_filtered = 未运行这些工作
balance_tile_idle_nodes_note = 占节点总时间
balance_tile_idle_cores_note = 占总核时
balance_tile_replay = 最佳回放
balance_tile_replay_note = 使用{ $workers }个执行器
balance_tile_run_time = 运行时长
balance_tile_running = 同时运行数
balance_tile_running_note = 平均值

## Charts and tables

balance_lanes = 实际运行
balance_lanes_note = 每行的数字是其忙碌时长。
balance_lanes_note_core_time = 每行的数字是其核时。
balance_lanes_note_share = 每行的数字是其核的使用率。
balance_lanes_description = 各资源上的尝试。具体数字见资源表。

balance_replay = 回放结果
balance_replay_panel = 回放
balance_replay_on_workers = 使用{ $field }个执行器
balance_replay_setting = { $strategy }，使用{ $workers }个执行器。
balance_replay_description = 同样的尝试按该策略分配的结果
balance_replay_same = 与实际用时相同。
balance_replay_sooner = 提前{ $by }。
balance_replay_later = 推迟{ $by }。

balance_loads = 各资源的负载
balance_loads_note = 忙碌时长，资源从忙到闲排列。
balance_loads_note_core_time = 核时，节点从忙到闲排列。
balance_loads_note_share = 各节点核的使用率，从忙到闲排列。
balance_loads_description = 各资源的负载与平均值的对比
balance_loads_key_mean = 平均值
balance_loads_key_range = 一列中的最小值至最大值
balance_loads_tip_busy = 负载
balance_loads_tip_range = { $least }至{ $most }
balance_loads_tip_mean = 平均值
balance_loads_tip_rank = 排名
balance_loads_tip_rank_of = 第{ $rank }，共{ $total }个
balance_loads_tip_hint = 点击显示它所在的行
balance_loads_tip_hint_filter = 点击只看它

balance_table = 资源
balance_column_resource = 资源
balance_column_attempts = 尝试次数
balance_column_busy = 忙碌时长
balance_column_utilisation = 利用率
balance_column_core_time = 核时
balance_column_failed = 失败
balance_column_cores = 核数
balance_column_core_utilisation = 核使用率
balance_search = 按名称查找
balance_search_fits = { $count ->
    [0] 共{ $total }个，没有匹配的。
   *[other] 共{ $total }个，{ $count }个匹配。
}

balance_heat = 利用率随时间的变化
balance_heat_note = 资源按名称排列。
balance_heat_note_means = 资源按名称排列，每行是{ $count }个资源的平均值。
balance_heat_description = 各资源忙碌时段的热力图
balance_heat_key_idle = 空闲
balance_heat_key_half = 一半时间忙碌
balance_heat_key_full = 一直忙碌
balance_heat_tip_several = { $first } 至 { $last }，{ $count }个的平均值
balance_heat_tip_utilisation = 利用率
balance_heat_tip_start = 开始
balance_heat_tip_length = 时长
balance_heat_tip_time = { $time } { $zone }
balance_heat_tip_hint = 点击放大

## A log that names no resource

balance_advice_ecflow = ecFlow 不记录计算节点。要查看节点，请添加 Slurm 的 sacct 在相同日期的输出，并包含 JobID 和 NodeList：其中的作业会按作业号与这些尝试对应。
balance_advice = 这些文件没有注明节点或实例。要查看它们，请添加含 NodeList 的 sacct 输出，或在“数据源”中指定“运行位置”列。
balance_add_files = 添加文件
balance_open_plan = 在“规划”中回放
balance_busiest_family = { $family } 的运行时长最多，占{ $share }。
balance_busiest_hour = 一天中最忙的是{ $hour }起的一小时，占{ $share }。
balance_by_suite = 按套件
balance_by_family = 按任务族
balance_by_group = 按分组
balance_by_task = 按任务
balance_ranking_note = 运行时长，含失败的尝试。
balance_ranking_description = 各项的运行时长，从多到少排列
balance_hours = 按一天中的小时
balance_hours_note = 每个小时内的运行时长，时区为 { $zone }。
balance_hours_description = 一天中每个小时内的运行时长
balance_column_hour = 起始时刻
balance_hours_tip = { $from }至{ $to }
balance_hours_tip_run_time = 运行时长
balance_hours_tip_share = 占比

balance_command_figures = 总工期为{ $makespan }，标准差为{ $deviation }，不均衡度为{ $imbalance }，空闲占比为{ $idle }。
balance_command_makespan = 总工期为{ $makespan }。
balance_command_no_resources = 没有任何尝试注明节点或实例。请添加含 NodeList 的 Slurm sacct 输出，或带资源列的表格。
