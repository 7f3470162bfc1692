snapshot_cut_short = 内容不完整。可能是邮件客户端截断了链接，或下载中断了，请让对方重发。
snapshot_checksum = 内容已损坏：校验和与内容不符。请让对方重发。
snapshot_content = 内容已损坏：不是 Runlens 写出的格式。
snapshot_too_new = 它由更新版本的 Runlens 生成（格式版本{ $version }）。请刷新页面，或升级 Runlens。
snapshot_unknown_section = 它由更新版本的 Runlens 生成，其中必需的一部分当前版本无法识别。请刷新页面，或升级 Runlens。
snapshot_too_large = 解压后超过了 { $limit } 的上限。
snapshot_too_many_attempts = 加载它会使数据超过{ $millions }00万次尝试的上限。
snapshot_out_of_memory = 内存不足，无法加载。

snapshot_skipped_sections = 它由更新版本的 Runlens 生成，其中{ $count }个部分未在此显示。请刷新页面，或升级 Runlens。
snapshot_of_summary = 它由集群的汇总数据生成：时间只精确到毫秒，不含事件、标尺和标签，也不含正常运行的作业号。
snapshot_hidden_warning = 其中一个文件可能不完整，详情请询问发送者。
snapshot_warning_of_file = 其来源 { $file } 有一条警告：{ $warning }
snapshot_hidden_cost_error = 工作清单有误，详情请询问发送者。
snapshot_renamed = 已匿名的数据
snapshot_renamed_attempts = 已匿名的数据 · { $count }次尝试

snapshot_packed = 已打包{ $contents }。
join_contents = { $first }；{ $second }
contents_nothing = 视图，不含数据
contents_log = { $tasks }个任务的{ $attempts }次尝试（{ $days }）
contents_dispatched = { $count }个调度任务
contents_samples = { $count }条服务器采样
contents_pilots = { $count }个先导作业
contents_listed = 清单中的{ $count }个任务
contents_machines = { $count }台机器
contents_listed_nodes = 列表中的{ $count }个节点
contents_scenarios = { $count }个场景
