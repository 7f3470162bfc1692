error_no_log = 这些文件中没有运行日志。
error_only_lists = 这些文件是规划用的清单、场景或定义，不含尝试记录：没有同时带开始和结束时间的表格。
error_only_nodes = 这些文件只列出了集群的节点，没有作业。请添加该集群的 sacct 输出，届时可由节点列表得出集群容量和未运行作业的节点。
error_left_out_of_extract = 此节选略去了{ $days }的运行，因此无法对比。
error_nothing_ran = { $asked }没有任何运行。已有的时次为{ $loaded }。
error_no_timed_attempt = 符合筛选条件的尝试中，没有同时带开始和结束时间的。
error_too_many_resources = 这些尝试涉及的资源超过了{ $limit }个的上限。请减少天数或任务。
error_too_many_placements = 尝试与资源的组合超过了{ $limit }对的上限。请减少天数或任务。
error_not_written = 无法写出结果：{ $cause }。
error_too_many_groups = 按这些字段分组，组数比作业数多出{ $limit }以上。请减少作业，或换用其他字段。
error_too_many_members = 作业在它的每个节点、每一天上各计一次，这些作业合计超过{ $limit }次。请减少作业，或换用其他字段。
error_unknown_key = 这些文件中没有“{ $key }”。已有的字段为 { $keys }。
expected_condition = 应为“字段=值”，例如 user=ada
expected_one_of = { $key } 应为 { $values } 之一
expected_size = size 应为核数，或 5-8 这样的区间
expected_period = { $key } 应为日期，或 2026-W11、2026-03 这样的周或月
expected_number_in_condition = { $key } 应为数字
