sources_headline = { $name } · { $records }
sources_headline_with_tasks = { $name } · { $records } · { $tasks }
sources_title_of_extract = { $headline }（仅{ $contents }）
sources_count_files = { $count }个文件
sources_count_records = { $count }条记录
sources_count_attempts = { $count }次尝试

## Loading

load_progress = 进度
load_starting = 正在启动…
load_restoring = 正在恢复数据…
load_fetching = 正在获取 { $file }…
load_fetching_unsized = 正在获取 { $file }：{ $done }…
load_reading = 正在读取 { $file }…
load_assembling = 正在整理尝试记录…
load_bytes_done = { $done } / { $total }
load_messages_done = { $done } / { $total }条消息

load_name_of_link = 链接
load_name_of_saved = 此浏览器中保存的数据
load_name_of_all_data = 数据

load_no_room = 浏览器没有足够的空间：{ $cause }。
load_unreadable = 无法读取：{ $cause }。
load_no_full_reader = 无法获取 Runlens 中用于读取 zip、工作簿和其他编码的部分。请检查网络，刷新页面后重新添加该文件。
load_shown_as_before = 在此之前，仍按上次读取的结果显示。
load_nothing_loaded = 尚未加载任何数据。
load_engine_stopped = 分析已中止。

files_add = 添加文件
files_drop_here = 松开即可在你的浏览器中读取
files_cannot_open = 浏览器无法打开它。
files_empty_folder = 文件夹中没有文件。

fetch_failed = 无法获取 { $address }。请检查地址和网络。如果文件在其他站点，该站点须返回响应头“Access-Control-Allow-Origin: *”；本站使用 https 时，它也须使用 https。也可以下载文件后拖到这里。
fetch_needs_login = { $address } 要求登录（状态码{ $status }）。Runlens 不发送登录凭据，请下载文件后拖到这里。
fetch_not_found = 找不到 { $address }（状态码{ $status }）。请检查地址，或询问发送者文件是否已移动。
fetch_bad_status = { $address } 返回了状态码{ $status }。请稍后再试，或联系该站点的管理员。
fetch_got_web_page = { $address } 返回的是网页，很可能是登录页。Runlens 不发送登录凭据，请下载文件后拖到这里。
fetch_broke_off = { $address } 的下载中断了。请刷新页面重试。

## The list of sources

sources_title = 数据源
sources_about_file = { $bold }{ $file }：{ $bold }
sources_zone_label = 不带时区的时间属于
sources_day_start_label = 未给出时次时，一天开始于
sources_zone = 数据源时区
sources_schedule_label = 定时计划依据
sources_schedule_found = 从运行记录推断的时钟
sources_schedule_named = 指定时区的时钟
sources_schedule_zone = 定时计划的时区
sources_remove = 移除
sources_read = { $format } · 已读取{ $records }
sources_read_with_own_zone = { $format } · 已读取{ $records } · 时间自带时区
sources_read_in_assumed_zone = { $format } · 已读取{ $records } · 时间按 { $zone } 读取
sources_read_in_fixed_zone = { $format } · 已读取{ $records } · 时间已按 { $zone } 读取，须有原始文件才能更改
sources_in_all = 合并后
sources_example = 第{ $line }行：{ $cause }
sources_status_means = 状态“{ $word }”表示
sources_more_examples = 另有{ $count }条

## Questions about a file

question_title = 应如何读取此文件？
question_day_first = 日在前：03/04 是4月3日
question_month_first = 月在前：03/04 是3月4日
question_decimal_comma = 小数点：1,250 是1.25
question_decimal_point = 千位分隔符：1,250 是1250
question_column_names = 按顺序填写列名，以英文逗号分隔。对于 sacct，即 --format 之后的内容
question_read_file = 读取文件
question_encoding = 编码
question_encoding_utf_8 = UTF-8
question_encoding_western = 西欧
question_encoding_central = 中欧
question_encoding_cyrillic = 西里尔文
question_encoding_simplified = 简体中文
question_encoding_traditional = 繁体中文
question_encoding_japanese = 日文
question_encoding_korean = 韩文
question_encoding_utf_16le = UTF-16 小端序
question_encoding_utf_16be = UTF-16 大端序

picker_title = 列
picker_first_rows = 前几行
picker_unnamed_column = 第{ $number }列
picker_still_to_choose = 还需指定：{ $roles }。
picker_is_remembered = 此选择会被记住，用于表头相同的文件。
picker_read = 读取表格
picker_role_task = 任务
picker_role_start = 开始时间
picker_role_end = 结束时间
picker_role_duration = 时长
picker_role_submit = 提交时间
picker_role_status = 状态
picker_role_resource = 运行位置
picker_role_group = 分组
picker_role_cycle = 时次或日期
picker_role_attempt = 尝试序号
