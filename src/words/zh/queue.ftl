queue_needs_cores = “排队”需要带核数的批处理作业，而已加载的文件中没有。请添加记账数据，例如含 Submit、Eligible、Start、End、NCPUS 和 Timelimit 列的 sacct 输出。
queue_no_started_job = 符合筛选条件的作业都没有开始，无法回放。
queue_no_job_with_cores = 回放需要每个作业的核数和运行时长，而这些作业中没有两者兼备的。
queue_no_submissions = 这些作业都没有提交时间，无法回放队列。请在导出时包含提交时间，sacct 中为 Submit。
queue_expected_policy = 应为 { $policies } 之一
queue_expected_cores = 核数应为不小于1的整数

capacity_label = 集群核数
capacity_label_of_pool = 这些作业可用的核数
capacity_typed = 按你填写的值。清空即可恢复。
capacity_stated = 按文件中给出的值。
capacity_most_seen = 按观测到的最大同时使用量。集群可能更大，如果知道其规模，请填写。

queue_real = 实际
queue_policy_as_ran = 按实际顺序
queue_policy_fcfs = 先来先服务
queue_policy_backfill = 回填

## Today's pool

queue_real_mean = { $jobs ->
    [1] 唯一的作业排队了{ $real }。
   *[other] 这{ $jobs }个作业平均排队{ $real }。
}
queue_replayed_means = 在{ $cores }上回放，按实际顺序为{ $as_ran }，采用回填为{ $backfill }。
queue_fit_close = “{ $policy }”的回放结果与实际平均值相差不到{ $threshold }，可用于粗略的假设分析。
queue_fit_far = 两种回放与实际平均值的差距都超过{ $threshold }，因此这里的假设分析不可信。等待时间取决于回放未考虑的因素，如优先级、用户限额或资源池的真实规模。
queue_fit_no_queue = 作业几乎不用排队，增加核数几乎没有收益。
queue_several_partitions = 回放把{ $count }个分区的核合为一个资源池。如果各分区有各自的节点，请筛选其中一个分区。
queue_several_clusters = 回放把{ $count }个集群的核合为一个资源池。请筛选其中一个集群。
queue_shared_pool = 只回放符合筛选条件的作业，并假定它们独占这些核。它们实际可能与其他作业争用资源，因此结果不能代表集群。以整个分区作为资源池更合理。
queue_own_pool = 只回放所选分区或集群的作业，使用其独立的资源池。
queue_today = 在现有的{ $cores }上回放
queue_pool_typed = 资源池按你填写的容量计算。
queue_pool_stated = 资源池按文件中给出的容量计算。
queue_pool_most_seen = 资源池按这些作业同时使用的最大核数计算，受限额影响，它可能小于硬件规模。
queue_pool_not_capacity = 整个集群的容量不适用于其中一部分作业。
queue_rules = 每个已开始的作业都保持其可调度时间、核数和运行时长不变。“按实际顺序”保持实际的开始顺序。“回填”允许作业越过队首的作业，条件是按时限估算不会推迟后者。
queue_too_wide = 有{ $count }个作业所需的核数超过资源池，回放和实际数字中均未计入。
queue_none_fits = 有排队时间的作业都无法在{ $cores }上运行。
queue_unusable = 有{ $count }个作业的核数或结束时间未知，未计入。
queue_without_submission = 有{ $count }个作业没有提交时间。它们会占用核，但不计入排队时间。
queue_still_running = 有{ $count }个作业仍在运行，按已运行的时长计算。
queue_without_limit = 有{ $count }个作业没有时限，因此回填时使用其确切的运行时长。
queue_early = 有{ $count }个作业（占实际排队时间的{ $share }）在数据完整的时段之前就已可调度。回放中可能缺少它们所等待的作业。
queue_column_schedule = 调度方式
queue_column_mean = 平均值
queue_column_p90 = 第90百分位
queue_column_of_real = 与实际平均值之比

## The what-if

queue_what_if = 假设分析
queue_what_if_field = 资源池核数
queue_what_if_table = 资源池为{ $cores }的排队时间
queue_what_if_range = 在{ $cores }上，回放得出的平均排队时间在{ $least }到{ $most }之间。实际为{ $real }。
queue_what_if_about = 在{ $cores }上，两种回放得出的平均排队时间都是{ $mean }。实际为{ $real }。
queue_what_if_untrusted = 此假设分析不可信：对现有资源池的回放都不接近实际的排队时间。
queue_what_if_shared = 此资源池只供筛选出的作业使用，并不是整个集群。
queue_what_if_note = “按实际顺序”保持实际的顺序，往往低估增加核数的收益。“回填”不考虑优先级和用户限额，往往高估收益。两者都假定用户提交的作业不变。

queue_curve = 排队时间与资源池规模
queue_curve_description = 两种回放在不同规模的资源池上的平均排队时间
queue_curve_begins_at_widest = 曲线从{ $cores }开始，因为更小的资源池无法运行核数最多的作业。
queue_curve_too_wide = 有{ $count }个作业所需的核数超过现有资源池，在各种规模下均未计入。
queue_curve_untrusted = 这些曲线不可信：在现有规模下，两条都不接近实际平均值。
plot_pool_cores = 核数
plot_pool_mean = 平均排队时间
plot_pool_axes = 横轴：核数；纵轴：平均排队时间
plot_pool_today = 现有：{ $cores }
plot_pool_real = 实际平均值
plot_pool_hint = 点击按此核数做假设分析

## Queue times

queue_times = 各分区、各规模的排队时间
queue_times_by_size = 各规模的排队时间
queue_times_all = 全部作业
queue_column_jobs = 作业数
queue_column_median = 中位数
queue_column_without_room = 空闲核不足
queue_column_held = 平均挂起
queue_times_without_room = 在{ $share }的排队时间里，集群的{ $cores }中空闲的不够该作业使用。其余排队时间源于限额、优先级或节点分配。
queue_times_room_note = 无论如何筛选，所有作业的核都算作已占用。分区自身的规模和空闲内存都未知，因此这里显示有空余时，作业实际上也可能排不进去。
queue_times_without_room_in_own = 在{ $share }的排队时间里，作业所在分区的已列出节点上空闲核不足。其余排队时间源于限额、优先级或节点分配。
queue_times_without_room_in_chosen = 在{ $share }的排队时间里，该分区的{ $cores }中空闲的不够该作业使用。其余排队时间源于限额、优先级或节点分配。
queue_times_room_note_of_partition = 无论其他筛选条件如何，分区内所有作业的核都算作已占用。空闲内存未知，因此这里显示有空余时，作业实际上也可能排不进去。
queue_times_most_seen = 容量按观测到的最大同时使用量计算。如果集群更大，空余会更多。
queue_times_judged_from = 导出的数据缺少{ $time }（{ $zone }）之前的作业，因此从那时起才判断是否有空余。
queue_times_held_apart = 作业挂起（如等待依赖）的时间不算排队时间。
queue_times_held_unknown = 文件中没有作业挂起的记录，因此提交后的等待时间全部计入。
queue_times_left_out = 有{ $count }个作业的提交时间或核数未知，未计入。
queue_times_longest_only = 共{ $count }组，显示排队时间最多的{ $shown }组。

queue_command_today = 在观测到同时使用的{ $cores }上，此策略得出的平均值为{ $mean }，实际为{ $real }。
queue_command_far = 在观测到的核数上，此策略与实际平均值的差距超过{ $threshold }，因此不能只凭它的假设分析下结论。
