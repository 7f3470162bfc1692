elastic_depth_fitting = 读取消息，达到数百万条时改读汇总
elastic_depth_messages = 全部消息
elastic_depth_summary = 汇总
elastic_summary_remark = 这是汇总数据：时间只精确到毫秒，不含事件、标尺和标签，也不含正常运行的作业号。

elastic_name = { $host } 上的 { $pattern }
elastic_name_without_host = 集群上的 { $pattern }
elastic_name_latest = 最新消息

elastic_address_has_login = 地址中不能包含用户名或密码，请分开填写。
elastic_address_has_query = 地址须以端口或路径结尾，不能带 ? 或 #。
elastic_address_malformed = 地址须形如 https://search.example.org:9200。
elastic_dates_reversed = 起始时次晚于结束时次，没有可读取的内容。
elastic_pattern_malformed = 索引模式须形如 ecflow-client-*。

## Why nothing was read

elastic_unreachable = 无法连接：{ $cause }。
elastic_silent = 集群在{ $seconds }秒内没有响应。请检查地址和集群状态，或减少天数。
elastic_login = 集群要求登录（状态码401）。请检查用户名和密码，或 API 密钥。
elastic_forbidden = 集群禁止此搜索（状态码403）。该用户需要这些索引的读取权限。
elastic_no_index = 集群中没有与“{ $pattern }”匹配的索引。请检查索引模式。
elastic_empty = “{ $pattern }”中没有符合日期和任务筛选条件的消息。
elastic_busy = 多次重试后集群仍然繁忙（状态码{ $status }）。请稍后再试，或减少天数。
elastic_timed_out = 搜索超时，结果会不完整。请减少天数。
elastic_shards = 搜索在部分分片上失败，结果会不完整：{ $cause }。
elastic_interrupted = 集群反复丢失搜索进度：{ $cause }。请重试，或减少天数。
elastic_refused = 集群拒绝了搜索（状态码{ $status }）：{ $cause }。
elastic_foreign = 响应不是来自 Elasticsearch 或 OpenSearch，其开头为“{ $start }”。请检查地址：不能使用 Kibana 的地址。
elastic_no_aggregation = 不含聚合结果的响应
elastic_cancelled = 读取已取消。
elastic_too_many_attempts = 超过了{ $millions }00万次尝试的上限。请减少天数或任务。
elastic_no_status_message = 其中的{ $count }个文档都不是状态消息。{ $problem }。
elastic_summary_needs_keyword = 无法汇总，因为 { $field } 在这些索引中并非都是同名的 keyword 字段。请减少天数或索引，改为读取全部消息。

elastic_cause_none = 未给出原因
elastic_cause_redirect = 被重定向到其他地址，可能是登录页
elastic_cause_other_server = 响应不是来自 Elasticsearch 或 OpenSearch，请检查地址
elastic_cause_expired = 搜索上下文已过期
elastic_cause_gateway = 网关丢失了一页结果（状态码{ $status }）
elastic_cause_messages_missing = { $total }条消息只返回了{ $seen }条
