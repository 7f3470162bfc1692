## Limits

advice_too_much = 请导出较短的时段。
advice_too_much_for_browser = 数据量超出了浏览器的承受能力。请用“runlens pack”配合 --from、--to 或 --task 把其中一部分写成快照，再打开该快照。
read_refusal_too_many_attempts = 加载它会使数据超过{ $millions }00万次尝试的上限。
read_refusal_out_of_memory = 虽然上限是{ $millions }00万次尝试，但内存已不足以加载它。
read_refusal_too_many_rows = 行数超过了清单的上限{ $limit }行。
read_refusal_too_many_archives = 压缩包嵌套超过了{ $limit }层的上限。请先解压。
read_refusal_too_many_nodes = 第{ $line }行列出的节点超过了{ $limit }个的上限。
read_refusal_too_many_array_elements = 第{ $line }行列出的数组元素超过了{ $limit }个的上限。
read_refusal_record_too_long = 第{ $line }行的记录超过了 { $mebibytes } MiB 的长度上限。
read_refusal_json_too_deep = 第{ $line }行的 JSON 嵌套超过了{ $limit }层的上限。
read_refusal_zip_too_large = 来自管道或位于其他压缩包内的 zip 无法流式读取，且超过了 { $mebibytes } MiB 的上限。
read_refusal_workbook_too_large = 工作簿的文本表无法流式读取，且超过了 { $mebibytes } MiB 的上限。

## A file that cannot be read, or is of no known format

read_refusal_unreadable = 无法读取：{ $cause }。
read_refusal_zip_damaged = 无法读取：zip 或工作簿不完整或已损坏。
read_refusal_not_utf8 = 文本不是 UTF-8 编码。中文版 Excel 把 CSV 保存为 GB18030，西文版则保存为 Windows-1252。
read_found_utf16 = 内容可能是没有字节顺序标记的 UTF-16 文本。
read_warning_archive_cut_off = 压缩包不完整，已加载中断之前的内容。
read_warning_not_utf8 = 部分文本不是 UTF-8 编码，显示为“�”。指定文件的编码即可正确读取。

read_found_empty_file = 这是一个空文件。
read_found_empty_archive = 这是一个空的压缩包或工作簿。
read_found_old_excel = 这是旧版或加密的 Excel 文件，须另存为 xlsx 或 CSV。
read_found_other_archive = 这个压缩包既不是 gzip 也不是 zip，须先解压。
read_found_document = 这是办公文档，而不是 xlsx 工作簿。请把其中的表格另存为 xlsx 或 CSV。
read_found_tar = 这是 tar 包，须先解包。
read_found_web_page = 得到的是网页（如登录页），而不是所需的文件。
read_found_binary = 内容是二进制数据。
read_found_other_json = 内容是其他类型的 JSON，开头为“{ $start }”。
read_found_other_text = 内容是以“{ $start }”开头的文本。
read_refusal_expected_formats = 应为 ecFlow 日志或状态消息，Slurm 的 sacct 输出，PBS、Torque、LSF 或 Grid Engine 的记账文件，SWF 记录，或含 task、start、end（或 task、cost）等列的表格。

read_found_nothing_usable = 按“{ $format }”读取，没有找到可用的内容。
read_refusal_problem = { $problem }。
read_refusal_problem_with_example = { $problem }（第{ $line }行：{ $cause }）。
read_refusal_expected_record = { $record ->
    [message] 至少应有一条消息记录了任务及其时间。
    [line] 至少应有一行记录了任务及其时间。
    [job] 至少应有一个作业记录了任务及其时间。
    [scenario] 至少应有一个场景记录了任务及其时间。
    [node] 至少应有一个节点记录了任务及其时间。
    [attempt] 至少应有一次尝试记录了任务及其时间。
    [host] 至少应有一个节点。
   *[row] 至少应有一行记录了任务及其时间。
}
read_refusal_export_with = 请用此命令导出：{ $command }

## Values

read_cause_value = { $field } 为“{ $value }”
read_cause_missing = 缺少 { $field }
read_cause_not_a_time = { $field } 为“{ $value }”，不是 2026-10-12T04:51:15Z 这样的时间
read_cause_not_a_date = { $field } 为“{ $value }”，不是 2026-10-12 这样的日期
read_cause_not_a_length = { $field } 为“{ $value }”，不是95、1分35秒或00:01:35这样的时长
read_cause_not_a_number = { $field } 为“{ $value }”，不是数字
read_cause_time_without_date = { $field } 为“{ $value }”，只有时刻而没有日期
read_cause_past_limit = { $field } 为“{ $value }”，超过了10¹²的上限
read_cause_must_not_be_negative = { $field } 为“{ $value }”，须不小于0
read_cause_must_be_positive = { $field } 为“{ $value }”，须大于0
read_cause_must_be_at_least_one = { $field } 为“{ $value }”，须不小于1
read_cause_must_be_fraction = { $field } 为“{ $value }”，须在0到1之间
read_cause_must_be_amount = { $field } 为“{ $value }”，须在0到10¹⁵之间
read_cause_must_be_one_to_three = { $field } 为“{ $value }”，须为1、2或3
read_cause_must_be_one_to_four = { $field } 为“{ $value }”，须为1、2、3或4
read_cause_must_be_one_to_five = { $field } 为“{ $value }”，须在1到5之间
read_cause_ends_before_start = 结束比开始早{ $length }
read_cause_starts_before_submit = 开始比提交早{ $length }
read_cause_no_time = 没有任何时间
read_cause_stops_short = 内容不完整
read_refusal_date_order = 第{ $line }行有“{ $value }”，但无法从文件判断是日在前还是月在前。
read_refusal_decimal_mark = 第{ $line }行有“{ $value }”，但无法从文件判断逗号是小数点还是千位分隔符。
read_remark_day_first = 日期按日在前读取。
read_remark_month_first = 日期按月在前读取。
read_remark_decimal_comma = 数字中的逗号按小数点读取。
read_remark_minutes_and_seconds = 12:30这样的时长按分和秒读取。
read_warning_bad_counts = { $field } 的部分值不是有效的计数，按空值处理。
read_warning_bad_values = { $field } 的部分值无法识别，按空值处理。第一处在第{ $line }行。
read_remark_size_without_unit = { $field } 中的数字没有单位，已略去。要读取它们，请在列名末尾加上单位，如“Memory (MB)”。
read_remark_tags_kept = 另有{ $count }列保留为标签，可用于筛选和分组：{ $keys }。
read_remark_columns_not_kept = 有{ $count }列未读取：{ $columns }。其他列只有在取值不多，且不含时间、自由文本或机密信息时才会保留。
read_remark_day_numbers = 时间按电子表格的日期序号读取，例如46100.5表示2026年3月19日中午。
read_remark_whole_day_numbers = 时间是46100这样的整数，按从零起的秒数读取，因此落在1970年1月1日。如果它们是电子表格的日期序号，请把单元格设为日期格式后重新保存。
read_remark_zone_in_header = 表头中的“{ $abbreviation }”按 { $zone } 的当地时间读取（含夏令时）。如果不对，请设置数据源时区。
read_remark_durations_in_seconds = 不带单位的时长按秒读取。要用其他单位，请写在列名末尾，如“Duration (min)”。

read_expected_length = 应为不超过一年的时长，如90、15分钟或1小时30分
read_expected_time_of_day = 应为02:00这样的时刻
read_expected_encoding = 应为 gb18030 或 windows-1252 这样的编码名称

## Tables

read_refusal_no_header = 每行有{ $fields }个字段，但没有表头，需要提供列名。
read_refusal_named_columns_differ = 每行有{ $fields }个字段，而提供了{ $named }个列名。
read_refusal_unknown_columns = 这是一个表格，但无法确定哪一列是{ $lacking }。
read_lacking_task = 任务
read_lacking_start = 开始时间
read_lacking_end = 结束时间或时长
read_refusal_no_mapped_column = 没有可用作 { $role } 的“{ $column }”列。
read_refusal_its_columns = 它的列有：{ $columns }。
read_refusal_plan_too_long = 这个规划太长，时间线无法显示（成本按同样数值的秒数显示）。
read_remark_usual_names = 按常见的列名读取。
read_remark_title = 第{ $line }行以上的内容视为标题。
read_remark_short_last_value = 最后一行没有换行符，且最后一个值偏短，可能不完整。
read_remark_no_status_column = 没有状态列，因此已结束的行都算作完成。
read_cause_above_header = 此行含有时间，却位于表头之上
read_cause_too_many_fields = 此行有{ $fields }个字段，而表头有{ $width }个
read_cause_lone_field = { $width }个字段中只有一个有值

## JSON, status messages, and ecFlow's own files

read_cause_expected_json_object = 应为 JSON 对象
read_cause_record_not_closed = 记录未闭合
read_cause_array_not_closed = 数组未闭合，文件就结束了
read_cause_forces_event = 它强制设置的是事件
read_cause_unknown_forced_state = data.args 中强制设置的状态为“{ $value }”
read_cause_expected_listing_line = 应为时次、时间和命令
read_found_kibana_without_column = 这些来自 Kibana 的消息缺少 { $column } 列。请把它加入搜索后重新导出。
read_remark_task_named_after_file = 列表中没有任务名，因此以文件名作为任务名。
read_warning_search_not_paged = 搜索匹配了{ $matched }条消息，而文件中只有{ $held }条。请分页获取结果，或缩小搜索范围。
read_warning_search_incomplete = 搜索超时或在部分分片上失败，消息可能有缺失。
read_warning_export_limit = 恰好有{ $count }条消息，正是导出被截断的条数，很可能有缺失。

read_cause_expected_stamp = 此行应以 LOG:[ 或 MSG:[ 开头
read_cause_expected_stamp_time = 应为 [04:14:00 31.10.2026] 这样的时间
read_cause_expected_state_and_path = 应为状态和路径
read_cause_outside_suite = 它不在任何套件内
read_cause_path_out_of_suites = 触发条件中的路径超出了套件的范围
read_found_deep_families = 第{ $line }行的任务族嵌套超过了{ $limit }层的上限。
read_warning_clock_goes_back = 时钟在第{ $line }行倒退。如果是夏令时结束所致，请设置数据源时区。
read_warning_no_endsuite = 文件在“endsuite”之前就结束了，可能缺少部分触发条件。

## Batch systems

read_found_sacct_without_id = 这份 sacct 输出缺少 JobID 列。请用此命令导出：{ $command }
read_found_sacct_without_times = 这份 sacct 输出缺少 Start 或 End 列。请用此命令导出：{ $command }
read_cause_not_a_job_id = { $field } 为“{ $value }”，不是401这样的作业号
read_cause_bad_node_list = { $field } 为“{ $value }”。如果被截断了，请加 --parsable2 导出
read_remark_steps = { $count }个作业步已并入所属的作业。
read_remark_steps_without_job = 有{ $count }个作业步的内存未计入，因为文件中缺少其所属的作业。
read_remark_no_task_counts = 没有 NTasks 或 TRESUsageInTot 列，因此多任务作业的峰值内存只是其中最大任务的值。
read_warning_no_state_column = 没有 State 列，因此已结束的作业都算作完成。
read_warning_cut_job_ids = 部分作业号被截断，作业和作业步可能混淆。请加 --parsable2 导出。
read_warning_cut_array_lists = 部分数组元素列表被截断，因此缺少等待中的作业。请设置环境变量 SLURM_BITSTR_LEN=0，并加 --parsable2 导出。
read_warning_sacct_error = sacct 报告了错误，作业可能有缺失：{ $cause }。
read_warning_sacct_error_without_cause = sacct 报告了错误，作业可能有缺失：未给出原因。

read_field_job_id = 作业号
read_field_host = 主机
read_cause_not_a_unix_time = { $field } 为“{ $value }”，不是1773734400这样从1970年算起的时间戳
read_cause_other_record = 这是“{ $value }”类型的记录
read_cause_repeated_job = 前面已有一行记录了时间相同的同一作业
read_cause_expected_pbs_line = 此行的开头应形如 03/17/2026 08:00:00;E;401.server;
read_cause_expected_lsf_line = 此行应以 "JOB_FINISH" 开头
read_cause_expected_grid_engine_line = 应为以冒号分隔的作业字段，或 JSON
read_cause_expected_swf_line = 应为18个数字，或以分号开头的注释
read_warning_bad_amounts = { $field } 的部分值无法识别，按空值处理。
read_remark_arrays_left_out = 有{ $count }行记录的是整个作业数组，已略去：数组的各元素才是作业。
read_remark_lsf_memory = rusage[mem=…] 未注明单位时，内存按每台主机的 MB 数读取。这是 LSF 的默认设置，各站点可能不同。
read_remark_parallel_tasks = 有{ $count }行记录的是并行作业的子任务，已并入所属的作业。
read_warning_tasks_without_job = 有{ $count }个并行作业的子任务已略去，因为其所属的作业未在此文件中结束。
read_remark_first_host_only = 部分多槽位作业只注明了第一台主机，因此其全部槽位都显示在该主机上。
read_remark_swf_no_start = 文件头没有 UnixStartTime，因此时间从零算起。
read_remark_swf_zone = 按文件头的说明，日期以 { $zone } 为准。
read_remark_swf_no_status = 有运行时长而无状态的作业算作完成。
read_remark_swf_no_wait = 没有等待时间的作业显示为提交时即开始，不计等待。
read_warning_nodes_without_cores = 未给出每个节点的核数，因此无法得出集群容量。请用此命令导出：{ $command }

read_remark_earlier_tries_missing = 有{ $count }次重试缺少前一次尝试，因此也缺少这些失败记录。Airflow 2.10 至 3.3 把较早的尝试保存在 task_instance_history 表中，请一并导出并添加。
read_warning_airflow_not_paged = 请求匹配了{ $matched }个任务实例，而文件中只有{ $held }个。请用 offset 分页获取。

## Lists, a terminal's tables, and pilots' logs

read_found_empty_list = 这是{ $format }，但没有数据行。
read_found_list_with_bad_rows = 这是{ $format }，但有些行无法用于规划。
read_refusal_costs_in_log = { $file } 中的成本无法用于规划。
read_refusal_bad_row = 第{ $line }行：{ $cause }。
read_refusal_more_bad_rows = 另有{ $count }行。
read_cause_in_named_row = “{ $name }”：{ $cause }
read_cause_repeated_machine = 机器“{ $name }”与前面的行重复
read_remark_empty_count = 资源数或工具数为空时按0计。
read_warning_total_row = 名为 Total 或 Subtotal 的行不参与规划。
read_warning_repeated_names = { $count ->
    [1] 名称“{ $name }”出现了不止一次，每一行都会参与规划。
   *[other] 有{ $count }行与前面的名称重复，例如“{ $name }”。每一行都会参与规划。
}
read_warning_unused_columns = 未使用的列：{ $unused }。缺少而取默认值的列：{ $absent }。

read_cause_unknown_term = { $field } 为“{ $value }”，不是 { $terms } 之一
read_cause_unknown_content = { $field } 为“{ $value }”，标准中没有此内容，且未给出计算任务分类
read_cause_repeated_value = { $field } 为“{ $value }”，与前面的行重复
read_cause_time_out_of_order = { $field } 比 { $previous_field } 早{ $length }
read_remark_status_from_times = 没有状态的行按其各项时间判断进展，已结束的算作执行完成。

read_field_time = 时间
read_cause_expected_pilot_line = 应为 DAEMON START、START #、END # 或 DAEMON END
read_cause_no_pilot_start = 它之前没有 DAEMON START
read_cause_before_pilot_start = 它早于所属先导作业的开始时间
read_cause_before_script_start = 它早于所属脚本的开始时间
read_cause_before_script_line = 它早于某条脚本记录
read_cause_script_started_before = #{ $number } 在此先导作业中已经开始过
read_cause_script_ended_before = #{ $number } 已经结束过
read_cause_script_never_started = END #{ $number } 没有对应的 START

## Scenarios

read_found_bad_scenario = 这个场景无法运行。
read_scenario_error = { $cause }。
read_scenario_error_in_field = { $field }：{ $cause }。
read_scenario_broken_json = JSON 有误：{ $cause }
read_scenario_newer_version = 版本{ $version }需要更新的 Runlens，当前只能读取版本{ $own }
read_scenario_wrong_version = 须为{ $own }，即格式的版本号
read_scenario_missing = 缺失
read_scenario_no_number = 值为“{ $value }”，须为数字
read_scenario_no_whole_number = 值为“{ $value }”，须为不超过{ $most }的非负整数
read_scenario_out_of_range = 值为{ $value }，须在{ $least }到{ $most }之间
read_scenario_too_many_entries = 条目超过了{ $limit }个的上限
read_scenario_too_many_tasks = 按这些速率约产生{ $tasks }个任务，而上限为{ $limit }个
read_scenario_no_servers = 至少须有一台
read_scenario_no_work = 至少须有一项，除非 replay 为 true
read_scenario_bad_start = 须为 2026-03-17T08:00:00Z 这样的时间
read_scenario_unknown_server = 值为“{ $address }”，但没有该地址的服务器
read_scenario_repeated_server = 值为“{ $address }”，与前面某台服务器的地址和端口都相同
read_scenario_needs_class = 必须填写，因为标准中没有“{ $content }”这项内容
read_scenario_no_able_server = 值为“{ $content }”，但没有服务器能运行它
read_scenario_no_gpu = 值为 true，但能运行它的服务器都没有 GPU
