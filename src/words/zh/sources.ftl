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
load_drop_again = 页面已无法取得此文件：它在磁盘上已被修改，或因太大而未保存在浏览器中。请重新拖入，它会以相同的设置取代旧文件。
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
sources_replace = 替换…
sources_skip = 跳过
sources_include = 加入
sources_answer = 回答
sources_try_again = 重试
sources_column_names = 列名
sources_state_waiting = 等待回答
sources_state_refused = 无法读取
sources_state_skipped = 已跳过
sources_numbered_name = { $name }（{ $number }）
sources_count_missing = { $count }个未加载
sources_none_loaded = “数据源”中列有{ $count }个文件，均未加载。
sources_not_read_again = { $bold }无法重新读取 { $file }，因此一切保持不变。{ $bold }
sources_not_kept = 文件本身未保存在此浏览器中。要换一种方式读取，请重新拖入，它会取代当前这份。
sources_will_replace = 加载成功后，它将取代 { $file }。若用其他文件替换它，那个文件也是如此。
sources_several_zones = 不带时区的时间按各文件各自的时区读取。
sources_read = { $format } · 已读取{ $records }
sources_read_with_own_zone = { $format } · 已读取{ $records } · 时间自带时区
sources_read_in_assumed_zone = { $format } · 已读取{ $records } · 时间按 { $zone } 读取
sources_read_in_fixed_zone = { $format } · 已读取{ $records } · 时间已按 { $zone } 读取，须有原始文件才能更改
sources_in_all = 合并后
sources_example = 第{ $line }行：{ $cause }
sources_status_means = 状态“{ $word }”表示
sources_more_examples = 另有{ $count }条
settings_title = 此文件的设置
settings_zone_kind = 其中不带时区的时间
settings_zone_shared = 与所有文件相同
settings_zone_own = 使用单独的时区
settings_zone = 此文件的时区
settings_date_order = 日期
settings_decimal_mark = 数字
settings_as_shown = 根据文件判断

## Questions about a file

question_title = 应如何读取此文件？
question_skip = 跳过此文件
question_for_all = 对有同样问题的另外{ $count }个文件也这样处理
question_rivals_file = 已有一个同名但内容不同的文件。这可能是它的更正版，也可能是另一个文件。
question_rivals_saved = 当前打开的已保存数据无法拆回各个文件。如果这是其中之一，且读取方式不同，其中的尝试会被重复计算。
question_replace_older = 替换旧文件
question_replace_saved = 替换已保存的数据
question_keep_both = 两个都保留
question_leave_out = 不加载此文件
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
picker_date_of_start = 开始日期
picker_date_of_end = 结束日期
picker_date_of_submit = 提交日期
picker_unit = 时长的单位
picker_unit_milliseconds = 毫秒
picker_unit_seconds = 秒
picker_unit_minutes = 分钟
picker_unit_hours = 小时
picker_unit_days = 天
