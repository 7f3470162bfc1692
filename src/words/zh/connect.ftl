connect_title = 连接 Elasticsearch 或 OpenSearch
connect_link_warning = 此链接请求读取 { $search }。你的登录信息会发往该地址，请只在信任它时连接。
connect_address = 地址
connect_index = 索引模式
connect_from = 起始时次
connect_up_to = 结束时次
connect_tasks = 仅限任务
connect_depth = 读取内容
connect_user = 用户名
connect_password = 密码
connect_api_key = 或 API 密钥
connect_note = 地址形如 https://search.example.org:9200。不填日期则全部读取。登录信息只发往该地址，不会保存或分享。
connect_submit = 连接

connect_request_failed = 连接失败，或被浏览器拒绝
connect_needs_https = https 页面不能访问 http 集群。请为集群启用 https（xpack.security.http.ssl.enabled: true，OpenSearch 中为 plugins.security.ssl.http.enabled: true），或使用“runlens pack --cluster”。集群还须在 http.cors.allow-origin 中允许本站 { $origin }。
connect_needs_cors =
    如果集群正常运行且证书可信，则还须允许本站访问。请把以下内容写入 elasticsearch.yml 或 opensearch.yml，然后重启集群：
    http.cors.enabled: true
    http.cors.allow-origin: "{ $origin }"
    http.cors.allow-headers: Authorization, Content-Type

connect_is_summary = { $bold }这是集群的汇总数据{ $bold }：时间只精确到毫秒，不含事件、标尺和标签，也不含正常运行的作业号。打开某一天或某个任务时，会获取其完整数据。

follow_start = 跟踪
follow_stop = 停止跟踪
follow_is_on = { $bold }正在跟踪。{ $bold }
follow_heard_cluster = 最近一次收到集群响应是在{ $time }（{ $zone }）。
follow_heard_host = 在线文件为{ $time }（{ $zone }）时的内容。
follow_poll_failed = 最近一次轮询失败，数据保持不变，Runlens 会继续重试。
