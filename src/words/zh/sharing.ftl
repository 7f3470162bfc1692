share_button = 分享
share_title = 分享此视图
export_button = 导出
export_title = 导出

share_kinds = 包含的内容
share_kind_data = 视图及其数据
share_kind_hosted = 在线文件的视图
share_kind_view_alone = 仅视图
share_kind_cluster = 集群的视图
share_hosted_addresses = 文件地址，以空格分隔
share_include_reasons = 包含原因、ecFlow 标签和原始行（其中可能有密码）
share_neutral_names = 把任务、用户、节点的名称以及账户、分区和其他列替换为匿名名称

## The link

share_link = 链接
share_copy = 复制
share_copied = 链接已复制。
share_copy_is_stale = 链接已变化，剪贴板中仍是之前的链接。请重新复制。
share_copy_by_hand = 链接已选中，请按 Ctrl + C 复制。
share_length = 共{ $count }个字符。
share_holds_data = 其中包含{ $contents }。
share_would_hold_data = 其中将包含{ $contents }。
share_packing = 正在打包要包含的内容…
share_holds_hosted = 其中包含视图和文件地址。这些文件须无需登录即可访问。
share_would_hold_hosted = 其中将包含视图和文件地址。这些文件须无需登录即可访问。
share_holds_cluster = 其中包含视图以及集群的地址和查询。接收者须使用自己的登录信息。
share_would_hold_cluster = 其中将包含视图以及集群的地址和查询。接收者须使用自己的登录信息。
share_holds_view_alone = 其中只有视图，不含数据。接收者须打开相同的文件。
share_beyond_filter = 其中{ $count }次尝试不符合筛选条件，因视图需要而包含在内。
share_beyond_for_findings = 这是全部作业，其中{ $count }个不符合筛选条件，因为得出各项发现需要把每个用户和节点与其余的相比。
share_beyond_for_room = 其中{ $count }个作业不符合筛选条件，包含它们是为了显示集群当时是否有空余。
share_holds_whole_tables = 无论如何筛选，都包含全部数据。
share_lacks_findings = 接收者看不到各项发现，也看不到集群当时是否有空余。
share_lacks_other_tasks = 接收者的“全部任务”表中不会列出其他任务。

share_too_long_for_chat = { $bold }链接太长，不宜在聊天中发送。{ $bold }有些聊天工具和邮件客户端会截断超过{ $limit }个字符的链接。
share_too_long_for_browsers = { $bold }链接太长，不宜在聊天中发送。{ $bold }内容已超出链接的容量，浏览器无法打开。
share_too_long_advice = 请用筛选缩小范围，或改发快照。
share_too_long_whatever_the_filters = 筛选无法缩短此视图的链接，但可以改发快照。
share_only_tasks = 仅 { $path }
share_only_days = 仅{ $days }
share_usage_instead = 改为分享“用量”

share_snapshot_note = 快照是一个小文件，包含此视图和全部数据。快照和链接都不经过任何服务器。
share_save_snapshot = 保存快照
share_writing = 正在写入 { $file }…
share_saved = 已保存 { $file }，大小为 { $size }。

## Export

export_charts = 图表
export_tables = 表格
export_headline = 主要指标
export_column_figure = 指标
export_column_value = 数值
export_column_note = 备注
export_column_in_seconds = { $column }（秒）
export_as_shown = 与页面显示的一致
export_all_rows = 全部行，数字不带格式，时间为 UTC
export_all_rows_with_zone = 全部行，数字不带格式，时间戳为 UTC，一天中的时刻为 { $zone }
provenance_files = 文件：{ $files }。
provenance_files_and_more = 文件：{ $files }，另有{ $count }个。
provenance_filters = 筛选条件：{ $filters }。
provenance_name = “{ $name }”
provenance_headline_counts_all = 主要指标统计的是符合条件的任务的全部尝试。
provenance_task_counts_all = 筛选条件只用于选择任务，任务的各项时间按其全部尝试计算。
provenance_simulated = 除标为“实际运行”的以外，所有数字均为仿真结果。
provenance_period = 仅{ $days }。
provenance_from = 仅限{ $day }及以后。
provenance_until = 仅限{ $day }及以前。
provenance_all_dates = 数据涵盖{ $days }。
provenance_dates_of_cycles = 日期指时次所属的日期。
provenance_dates_in_zone = 日期按 { $zone } 划分。
provenance_settings = 规划设置：{ $settings }。
provenance_zoom = 已放大到{ $from }至{ $to }。

full_table_findings = 发现
full_table_reasons = 全部原因
full_table_attempts = 尝试记录
full_table_tasks = 全部任务
full_table_changes = 全部变化
full_table_resources = 全部资源
full_table_run_time = 全部任务族或任务的运行时长
full_table_unfinished = 全部未完成的任务
full_table_groups = 各组的统计指标
full_table_breaches = 判定涉及的全部任务
full_table_pilots = 全部先导作业
full_table_timeouts = 全部超时时间

link_too_new = 此链接由更新版本的 Runlens 生成（链接版本{ $version }）。请刷新页面，或请管理员升级本站。
link_damaged = 此链接已损坏：无法识别“{ $pair }”。
