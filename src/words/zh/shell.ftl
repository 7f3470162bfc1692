## The views

view_overview = 概览
view_compare = 对比
view_deadlines = 截止时间
view_timeline = 时间线
view_task = 任务
view_speed_up = 提速
view_balance = 均衡
view_queue = 排队
view_plan = 规划
view_dispatch = 调度
view_pilots = 先导作业

badge_initial = 初始
badge_initial_hint = 此时次没有状态变化
badge_submit = 已提交
badge_submit_hint = 已提交，尚未开始
badge_active = 运行中
badge_active_hint = 已开始，尚未结束
badge_complete = 完成
badge_complete_hint = 依次提交、开始并完成
badge_error = 出错
badge_error_hint = 第一次尝试异常中止
badge_unknown = 未知
badge_unknown_hint = 状态变化的顺序不符合预期

shell_close = 关闭
shell_cancel = 取消
shell_modes = 模式
shell_all_zones = 全部时区
field_not_applied = 未生效：{ $expected }。

nothing_no_attempt_passes = 没有符合筛选条件的尝试。
nothing_no_timed_attempt_passes = 符合筛选条件的尝试中，没有同时带开始和结束时间的。
nothing_no_task_passes = 没有符合筛选条件的任务。
nothing_no_pilot_passes = 没有符合筛选条件的先导作业。
nothing_reset_filters = 重置筛选条件
nothing_no_attempt_in_files = 这些文件中没有可显示的尝试。
nothing_no_timed_attempt_in_files = 这些文件中没有同时带开始和结束时间的尝试可显示。
nothing_no_task_in_files = 这些文件中没有可显示的任务。
nothing_no_pilot_in_files = 这些文件中没有可显示的先导作业。
nothing_open_page = 打开“{ $page }”

## The header and the filters

shell_product = Runlens
shell_document_title = { $page } · Runlens
header_show_sources = 查看数据源
header_problems = { $count }个问题
header_connect = 连接
header_clear = 清空
header_views = 视图
header_more_views = 更多
header_help = 帮助

filter_tasks = 筛选任务
filter_tasks_placeholder = 筛选任务：文字或 */通配符
filter_unfold = 筛选
filter_first_cycle = 起始时次
filter_last_cycle = 结束时次
filter_outcome = 结果
filter_any_outcome = 全部结果
filter_server = 服务器
filter_any_server = 全部服务器
filter_display_zone = 显示时区
filter_reset = 重置
filter_conditions = 筛选条件
filter_condition = { $key }：{ $value }
filter_remove_condition = 移除筛选条件“{ $condition }”

window_cycle = 时次
window_all_cycles = 全部：{ $days }
window_one_cycle = { $day }的时次
window_zoomed = 仅{ $start }（{ $zone }）起的{ $length }
window_show_all = 显示全部

## Notices and long work

notice_dismiss = 知道了
notice_refused = { $bold }未能加载 { $file }。{ $bold }
notice_answer_question = 指定读取方式
notice_crashed = 分析已中止。可能是浏览器内存不足，或与本站的连接中断。如果文件很大，请减少文件，或改用命令行。
notice_load_again = 重新加载
notice_plan = 这是规划，不是实际的运行。时间从零算起，成本按同样数值的秒数显示。
notice_simulation = 这是仿真，不是实际的运行。
notice_back_to_data = 返回原数据
notice_not_saved = 此浏览器的存储空间已满或被禁用，刷新后数据不会恢复。如需保留，请在“分享”中保存快照。
notice_extract = { $bold }这是节选{ $bold }，取自 { $title }。其中包含{ $contents }。
notice_extract_among_sources = { $bold }有一个数据源是节选{ $bold }，取自 { $title }。其中包含{ $contents }。
notice_extract_limits_views = 其他视图和筛选也只显示这一部分。
notice_source_zone = 不带时区的时间按 { $zone } 读取。
notice_change_zone = 更改数据源时区

job_running = 正在计算…
job_progress = 正在计算：第{ $step }步，最多{ $most }步…
job_cancelled = 计算已取消。
job_restart = 重新计算
job_stopped = 计算已中止。可能是浏览器内存不足：请减少任务，或改用命令行。
job_download = 下载 CSV
job_download_zip = 下载 zip
job_open_in_timeline = 在时间线中打开
job_open_as_data = 作为数据打开

## The empty page

welcome_title = 看清何时运行了什么，哪里晚了
welcome_lead = Runlens 读取作业调度系统的日志，告诉你哪些地方需要关注以及原因。它显示每个任务的时间线和历史、工作的分配情况，以及还可以怎样分配。
welcome_drop = 把导出的文件拖到本页任意位置
welcome_choose_files = 选择文件
welcome_samples = 示例
welcome_try_sample = 或试用示例：
welcome_privacy = 文件只在你的浏览器中读取，不会上传。
welcome_view_without_data = 此地址只含视图，不含数据。打开相同的文件即可查看。
welcome_formats = 支持的格式
welcome_ecflow = ecFlow
welcome_ecflow_about = 服务器自身的日志，或状态消息（JSON、来自 Elasticsearch 或 Kibana 的导出、文本列表）。添加 suite.def 可使用其中的触发条件。
welcome_slurm = Slurm
welcome_slurm_about = 各种形式的 sacct 输出。作业会按作业号与 ecFlow 的尝试对应。如需各节点的核数，请添加“scontrol show nodes”的输出。
welcome_schedulers = PBS、Torque、LSF 和 Grid Engine
welcome_schedulers_about = 各自的记账文件，位于 server_priv/accounting、logdir/lsb.acct 或 common/accounting。也能打开标准工作负载格式（SWF）的记录。
welcome_tables = 任意任务表
welcome_tables_about = CSV、TSV 或 xlsx。Airflow、Cylc、Nextflow 和 Batsim 的表可直接打开，其他的由你指定各列。成本清单或机器清单在“规划”中打开。
welcome_dispatch = 码头的调度表
welcome_dispatch_about = 表头可用中文或英文。按 T/CPHA 19-2023 核查，并可重新仿真。
welcome_pilots = 先导作业
welcome_pilots_about = 单个或合并的日志，用来查看哪里闲置，以及超时时间设为多少更好。
welcome_archives = 无需转换
welcome_archives_about = gzip、zip、整个文件夹或 .runlens 快照均可。多个文件、多种格式会合成一个数据集。

sample_ecflow = ecFlow 一个月
sample_ecflow_caption = 示例：一个由脚本驱动的演示套件在真实 ecFlow 服务器上运行的四周。它不是任何中心的业务数据，其中的 Slurm 作业是虚构的。
sample_slurm = Slurm 一个月
sample_slurm_caption = 示例：一个16节点集群上虚构的一个月，其中有一个故障节点和一个申请过量的用户。
sample_nextflow = 一次 Nextflow 运行
sample_nextflow_caption = 示例：一条含五个步骤的流水线的虚构跟踪文件。
sample_work_orders = 一批不均衡的工作
sample_work_orders_caption = 示例：29张虚构的工单，轮流分给五个实例。
sample_needs = 给机器分配任务
sample_needs_caption = 示例：36个带截止时间等需求的虚构任务，以及六台机器。
sample_terminal = 港口的任务调度
sample_terminal_caption = 示例：集装箱码头两分钟的仿真数据，高峰时有一台服务器故障。它不是任何港口的数据。
sample_pilots = 先导作业一周
sample_pilots_caption = 示例：一个用户虚构的一周先导作业。
sample_clear_and_open = 清空并打开示例

recent_title = 最近使用（保存在此浏览器中）
recent_list = 最近的数据集
recent_details = 保存于本地时间{ $time } · { $size }
recent_details_of_link = 保存于本地时间{ $time } · { $size } · 来自链接
recent_time_locale = zh-CN
recent_forget = 删除
recent_forget_one = 删除 { $title }
recent_forget_all = 全部删除
recent_open_elsewhere = 另一个标签页正在使用，因此予以保留。若仍然删除，该标签页刷新后将没有数据。
recent_forget_anyway = 仍然删除
recent_forget_one_anyway = 仍然删除：{ $title }
