pilots_needs_log = 这些文件中没有先导作业日志。这种日志的第一行形如“DAEMON START: 2022-01-11 09:00:00”。
pilots_error_no_log = 这些文件中没有先导作业日志。这种日志的第一行形如“DAEMON START: 2022-01-11 09:00:00”。

pilots_all_ended = 已开始的脚本全部结束了。
pilots_never_ended = 先导作业{ $pilot }的脚本 #{ $script } 一直未结束。
pilots_started = 它开始于{ $start }（{ $zone }）。
pilots_started_and_held = 它开始于{ $start }（{ $zone }），已占用先导作业至少{ $held }。
pilots_others_never_ended = 另有{ $count }个脚本也没有结束。

pilots_tile_count = 先导作业
pilots_tile_scripts = { $count }个脚本
pilots_tile_busy = 忙碌
pilots_tile_idle = 空闲
pilots_tile_share = 占所获资源时间的{ $share }
pilots_tile_unfinished = 一直未结束
pilots_tile_unfinished_note = 没有 END 记录的脚本

pilots_lives = 各先导作业的全过程
pilots_lives_note = 从各自的开始时间算起。每行的数字是其忙碌时长。
pilots_lives_description = 各先导作业忙碌和空闲的时段。表格中有相同的数字。
pilots_table = 先导作业
pilots_table_zone = 时区为 { $zone }
pilots_column_pilot = 先导作业
pilots_column_started = 开始
pilots_column_ended = 结束
pilots_column_busy = 忙碌
pilots_column_idle = 空闲
pilots_column_scripts = 脚本数
pilots_no_end = 仍在运行或被终止
pilots_badge_unfinished = { $count }个未结束

pilots_chosen_panel = 所选先导作业
pilots_scripts = { $pilot }：{ $count }个脚本
pilots_scripts_note = 从它开始的{ $start }（{ $zone }）算起。同时运行的脚本分在不同的行。
pilots_scripts_no_end = 它没有 DAEMON END，因此画到日志的最后一行为止。
pilots_scripts_description = 此先导作业的脚本

## Other timeouts

pilots_replay_panel = 回放
pilots_replay = 换一个超时时间
pilots_field_timeout = 超时时间
pilots_field_look = 检查间隔
pilots_field_queue_wait = 排队时间
pilots_replay_hint = 日志没有记录先导作业在集群中排队多久，请按平时的情况填写。脚本以实际开始的时间作为就绪时间，一直未结束的脚本不计入。
pilots_nothing_to_replay = 没有已结束的脚本，无法回放。
pilots_logged_timeout = 日志显示超时时间为{ $timeout }。
pilots_logged_timeout_of_some = 日志显示，在空闲中结束的{ $pilots }个先导作业里，{ $agreeing }个的超时时间为{ $timeout }，其余的不同。
pilots_replay_differs = 按此超时时间回放需要{ $replayed }个先导作业，而日志中有{ $real }个，因此这些数字与实际情况不同。
pilots_assumed_timeout = 日志中没有先导作业超时，因此{ $timeout }只是假定值。请填写你的超时时间。
pilots_keep_timeout = 建议保持{ $chosen_timeout }的超时时间：其他取值在闲置和排队上合计损失的时间都不会更少。
pilots_change_timeout = 超时时间为{ $suggested_timeout }时损失的时间最少。与{ $chosen_timeout }相比，资源闲置{ $idle_direction ->
    [less] 减少{ $idle }
    [more] 增加{ $idle }
   *[same] 不增加
}，排队{ $queueing_direction ->
    [less] 减少{ $queueing }
    [more] 增加{ $queueing }
   *[same] 不增加
}。
pilots_trade_off = 资源闲置与排队的权衡
pilots_trade_off_note = 每个点是一个超时时间。超时时间越长，闲置越多，排队越少。
pilots_trade_off_description = 资源闲置时间与排队时间的关系
pilots_timeouts_table = 各超时时间
pilots_column_timeout = 超时时间
pilots_column_pilots = 先导作业数
pilots_column_queueing = 排队
pilots_column_delay = 脚本平均等待
pilots_suggested = { $timeout }（建议）
