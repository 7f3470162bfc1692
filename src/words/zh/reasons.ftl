reasons_title = 失败原因
reasons_title_of_kills = 被终止的原因
reasons_none = 没有失败的尝试。

reasons_note = 最常见的在前。
reasons_some_shown = { $attempts }次尝试共有{ $groups }种原因，这里是最常见的{ $shown }种。全部可通过“导出”查看。
reasons_masked = # 代表任意数字或编号。
reasons_withheld = 除非发送者选择包含，链接和快照都不带原因，因此原始日志中可能有更多信息。
reasons_cancelled_left_out = { $kills }个被取消的作业未计入。按结果“被终止”筛选即可查看。
reasons_kills_left_out = { $kills }次被终止的尝试未计入。按该结果筛选即可查看。

reasons_not_given = （未给出原因）
reasons_not_included = （链接或快照中不含原因）

reasons_column_reason = 原因
reasons_column_attempts = 尝试次数
reasons_column_lost = 损失时间
reasons_column_tasks = 任务数
reasons_column_jobs = 作业数
reasons_column_names = 作业名数
reasons_column_nodes = 节点
reasons_column_first = 首次
reasons_column_last = 最近一次
reasons_column_last_task = 最近发生于
reasons_column_example = 示例
