## Strategies and settings

plan_round_robin = 轮询
plan_round_robin_rule = 各执行器轮流领取任务。
plan_least_loaded = 最小负载
plan_least_loaded_rule = 工单规则：按顺序分给当前负载最小的执行器。
plan_longest_first = 最长优先
plan_longest_first_rule = 同上，但按任务从长到短的顺序。
plan_best = 最佳分配
plan_best_rule = 搜索能找到的最短总工期。
plan_qos = 多 QoS 算法
plan_qos_rule = 按优先级和规模排序，逐个分给效用最大的机器。
plan_greedy = 普通贪心
plan_greedy_rule = 按规模排序，逐个分给能最早完成它的机器。

plan_mode_workers = 相同的执行器
plan_mode_machines = 机器与需求
plan_settings = 设置
plan_field_strategy = 策略
plan_field_workers = 执行器数
plan_switch_serial = 不并行
plan_switch_from_log = 按实测运行时长规划
plan_switch_fit = 按实测时长拟合
plan_switch_fill_gaps = 填补空档
plan_setting_workers = { $workers }个执行器
plan_setting_serial = 不并行
plan_setting_from_log = 按实测运行时长
plan_setting_fit = 权重按实测时长拟合
plan_setting_fill_gaps = 填补空档
plan_setting_weight = { $name }的权重为{ $weight }
plan_cost_weights = 成本权重
plan_cost_weights_lead = 单位成本
plan_weight_headers = 工单头
plan_weight_components = 组件
plan_weight_sequences = 工序
plan_weight_resources = 资源
plan_weight_tools = 工具
plan_utility_weights = 效用权重
plan_utility_weights_lead = 权重
plan_weight_priority = 优先级

## Equal workers

plan_gives_time = 用“{ $strategy }”把{ $tasks }个任务分给{ $workers }个执行器，总工期为{ $makespan }。
plan_gives_cost = 用“{ $strategy }”把{ $tasks }个任务分给{ $workers }个执行器，按成本计的总工期为{ $makespan }。
plan_saving_impossible = 没有更好的分配方案。
plan_saving_found = 最佳分配还能再节省{ $amount }。
plan_saving_at_most = 尚未证明它最优：其他方案最多还能节省{ $amount }。
plan_saving_negligible = 任何分配方案最多只能再节省{ $share }。
plan_lower_bound = 下界为{ $bound }。
plan_workers_serial = 并行已关闭。
plan_workers_of_log = 日志中有{ $workers }个资源。
plan_workers_by_rule = 按工单规则，{ $rows }行对应{ $workers }个实例。

plan_strategies_panel = 策略
plan_strategies_table = 策略对比
plan_column_strategy = 策略
plan_column_makespan = 总工期
plan_column_standing = 与最优的差距
plan_column_deviation = 标准差
plan_column_imbalance = 不均衡度
plan_column_measured_makespan = 按实测时长的总工期
plan_column_utility = 效用
plan_column_unsatisfied = 需求未满足的任务
plan_column_mean_completion = 平均完成时间
plan_column_load_deviation = 负载标准差
plan_standing_optimal = 最优
plan_standing_over_optimum = 比最优多{ $excess }
plan_standing_over_bound = 比下界多{ $excess }

plan_workers_description = 各执行器的任务。具体数字见上表。
plan_curve = 总工期与执行器数
plan_curve_note = 执行器超过{ $workers }个便不再有帮助：此时最佳分配的总工期已等于最长的任务，即{ $longest }。
plan_curve_description = 总工期与执行器数的关系
plan_estimates = 实测与估计
plan_estimates_rate = 1个单位的成本约合{ $time }。
plan_estimates_misses = 在{ $rows }行中，估计的平均误差为{ $mean }，误差最大的是 { $worst_task }，为{ $worst }。
plan_estimates_description = 每行的实测时长与估计值的对比

plan_caveat_log_not_planned = 规划的是工作清单，而不是一同加载的日志。
plan_caveat_filters_unused = 筛选条件中只有名称筛选对清单有效。
plan_caveat_weights_unused = 成本不是由计数得出的，因此权重不起作用。
plan_caveat_workers_unused = 执行器数对机器规划不起作用。
plan_caveat_not_all_measured = 并非每行都有实测时长，因此按成本规划。
plan_caveat_workflow_is_no_batch = 这不是一批工作：工作流的任务要互相等待，还要等定时，因此任何分配方案都无法真正运行。“提速”可以告诉你怎样让时次更早结束。这里的数字假定全部工作同时就绪。
plan_caveat_cycles_are_no_batch = 这不是一批工作：同样的任务在每个时次重复出现，请选择一个时次来规划。这里的数字假定全部工作同时就绪。
plan_caveat_no_dependencies = 对日志的规划不考虑依赖关系和到达时间：假定全部工作一开始就已就绪，且在任何执行器上用时相同。
plan_caveat_unfinished_work = 失败的尝试也算作工作，仍在运行的尝试按已运行的时长计算。
plan_caveat_shared_resources = 实际上资源会同时运行多个尝试，而这里每个执行器一次只运行一个，用时可能更长。
plan_caveat_wide_jobs_split = 跨多个节点的作业按节点拆成多份，各份不必同时运行。
plan_caveat_wide_jobs_whole = 跨多个节点的作业只占用一个执行器。

## Machines

plan_qos_verdict = “{ $strategy }”满足了{ $tasks }个任务中{ $satisfied }个的全部需求，效用为{ $utility }，满分为{ $max_utility }。
plan_capacity_no_deadline = 没有截止时间对速度提出要求。{ $machines }台机器共有 { $pool } MIPS。
plan_capacity_enough = 满足截止时间至少需要 { $needed } MIPS。{ $machines }台机器共有 { $pool } MIPS，至少要用其中{ $fewest }台才能达到。
plan_capacity_short = 满足截止时间至少需要 { $needed } MIPS。{ $machines }台机器只有 { $pool } MIPS，必然有任务无法按时完成。
plan_gaps_would_help = 机器按任务排入的顺序运行，因此会空等某个提交较晚的任务，而其他任务却在等待。填补这些空档可再满足{ $count }个任务的全部需求。
plan_gaps_fill = 填补空档
plan_machines_description = 各机器的任务。具体数字见上表。
plan_add_lists = 请把这样的文件拖到这里，或使用上方的按钮。

plan_need_time = 时间
plan_need_reliability = 可靠性
plan_need_security = 安全性
plan_lacks_one = { $need }需求未满足。
plan_lacks_two = { $first }和{ $second }需求未满足。
plan_lacks_all = 时间、可靠性和安全性需求均未满足。
plan_unmet = 未满足的需求
plan_unmet_note = 采用“{ $strategy }”时，各项需求未满足的任务数。
plan_column_need = 需求
plan_column_of_priority = 优先级{ $priority }
plan_shortfalls = 涉及的任务
plan_shortfalls_region = 需求未满足的任务
plan_shortfalls_note = 优先级3最高。
plan_shortfalls_strategy = 策略为{ $strategy }。
plan_shortfalls_cut = 共{ $total }个，显示前{ $shown }个，全部见 CSV。
plan_column_task = 任务
plan_column_priority = 优先级
plan_column_machine = 机器
plan_column_lacks = 未满足之处
plan_ends_late = 晚{ $by }结束。
plan_held_up = 它的机器此前有空档，但在等“{ $task }”，后者先排入，在{ $until }时才开始。
plan_level_too_low = { $need }需要{ $needed }，实际为{ $offered }。
plan_level_beyond_pool = { $need }需要{ $needed }，没有机器能达到，实际为{ $offered }。
plan_by_hand = 不用文件直接规划
plan_by_hand_lead = 或不用文件直接规划：

plan_editor_machines = 机器
plan_editor_tasks = 任务
plan_editor_open_machines = { $count ->
    [0] 录入机器
   *[other] 编辑{ $count }台机器
}
plan_editor_open_tasks = { $count ->
    [0] 录入任务
   *[other] 编辑{ $count }个任务
}
plan_editor_too_long = 超过{ $limit }行的表格不能在这里编辑。请修改文件后重新拖入。
plan_editor_machines_hint = 速度的单位是 MIPS，可靠性取0到1，安全性取1到4。
plan_editor_tasks_hint = 规模的单位是百万条指令，时间的单位是秒。优先级3最高。权重留空则使用规划的权重。
plan_editor_rows = 数据行
plan_editor_line = 行号
plan_editor_cell = 第{ $line }行的 { $column }
plan_editor_remove = 删除第{ $line }行
plan_editor_add = 添加一行
plan_editor_undo = 撤销全部修改
plan_editor_save = 按此规划
plan_editor_new_machine = 机器{ $number }
plan_editor_new_task = 任务{ $number }

## The paper's experiment

plan_experiment = 论文中的实验
plan_experiment_with_seed = 论文中的实验，随机种子为{ $seed }
plan_experiment_about = Wang 和 Liu 把1,000至10,000个随机任务分给100台随机机器，并称其方法在各项指标上都占优。这里按我们对论文的理解，用上方的权重重做该实验，不使用你的数据。
plan_experiment_run = 运行实验
plan_experiment_next_seed = 换下一个种子
plan_metric_utility = 总效用
plan_metric_mean_completion = 平均完成时间
plan_metric_makespan = 总工期
plan_metric_deviation = 负载标准差

plan_experiment_tie = { $rival ->
    [greedy] 多 QoS 算法与普通贪心持平。
   *[round-robin] 它与轮询持平。
}
plan_experiment_win = { $rival ->
    [greedy] 多 QoS 算法优于普通贪心，数值为后者的{ $least }至{ $greatest }倍。
   *[round-robin] 它优于轮询，数值为后者的{ $least }至{ $greatest }倍。
}
plan_experiment_loss = { $rival ->
    [greedy] 多 QoS 算法不如普通贪心，数值为后者的{ $least }至{ $greatest }倍。
   *[round-robin] 它不如轮询，数值为后者的{ $least }至{ $greatest }倍。
}
plan_experiment_some_wins = { $rival ->
    [greedy] 在{ $rounds }种任务数中的{ $wins }种下，多 QoS 算法优于普通贪心，数值为后者的{ $least }至{ $greatest }倍。
   *[round-robin] 在{ $rounds }种任务数中的{ $wins }种下，它优于轮询，数值为后者的{ $least }至{ $greatest }倍。
}

## Results as text, and why there is no plan

plan_assignments = 分配结果
plan_on_workers_optimal = 使用{ $count }个执行器，总工期为{ $makespan }，已是最优。
plan_on_workers = 使用{ $count }个执行器，总工期为{ $makespan }，比下界多{ $excess }。
plan_on_machines_optimal = 使用{ $count }台机器，总工期为{ $makespan }，已是最优。
plan_on_machines = 使用{ $count }台机器，总工期为{ $makespan }，比下界多{ $excess }。
plan_utility_and_completion = 效用为{ $utility }，平均完成时间为{ $completion }。

plan_error_no_work = 没有可分给相同执行器的工作。工作来自日志，或来自含 task 列以及成本、时长或工单计数的表格。带规模的任务按机器规划。
plan_error_no_task_passes = 没有符合筛选条件的任务。
plan_error_mixed_units = 各清单衡量工作的方式不同，例如“{ $one }”和“{ $other }”。成本、时长和计数不能混用。
plan_error_too_few_rows_to_fit = 无法拟合权重。至少需要{ $needed }行同时带工单计数和实测时长，目前有{ $found }行。
plan_error_too_many_tasks = 任务数超过了规划的上限{ $limit }个。请减少。
plan_error_too_many_attempts = 尝试数超过了规划的上限{ $limit }次。请减少。
plan_error_too_many_attempts_on_nodes = 按每个节点各计一次，尝试数超过了规划的上限{ $limit }次。请减少。
plan_error_no_machines = 没有机器。机器来自含 machine 和 mips 列的表格。
plan_error_no_tasks_for_machines = 没有可分给机器的任务。任务来自含 task 和 size 列的表格。
plan_error_repeated_machine = 两个文件中都有名为“{ $name }”的机器。
plan_error_pool_too_large = { $tasks }个任务和{ $machines }台机器超过了上限：最多{ $max_tasks }个任务，且任务与机器的组合最多{ $max_pairs }对。

plan_expected_strategy = 应为 { $keys } 之一
plan_expected_workers = 执行器数应为1到{ $limit }的整数
plan_expected_weight = 权重应在0到100万之间
plan_expected_weights = 应为以逗号分隔的{ $count }个数字
