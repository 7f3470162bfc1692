plot_tip_at = { $axis }：{ $value }

plot_workers = 执行器数
plot_makespan = 总工期
plot_curve_axes = 横轴：执行器数；纵轴：总工期
plot_curve_enough = { $workers }个即足够
plot_curve_hint = 点击按此数量规划

plot_estimate = 估计值
plot_measured = 实测值
plot_estimates_axes = 横轴：估计值；纵轴：实测值
plot_estimates_line = 估计完全准确

plot_tasks = 任务数
plot_utility_axes = 横轴：任务数；纵轴：总效用
plot_mean_completion_axes = 横轴：任务数；纵轴：平均完成时间
plot_makespan_axes = 横轴：任务数；纵轴：总工期
plot_deviation_axes = 横轴：任务数；纵轴：负载标准差

plot_servers = 服务器数
plot_missed = 超限比例
plot_fewest_axes = 横轴：服务器数；纵轴：超限比例
plot_fewest_line = 允许的超限比例
plot_fewest_all = 全部服务器
plot_fewest_without = 再去掉 { $server }

plot_queueing = 排队时间
plot_idle = 资源闲置时间
plot_timeouts_axes = 横轴：排队时间；纵轴：资源闲置时间
plot_timeouts_point = 超时时间为{ $timeout }
plot_timeouts_chosen = { $timeout }（当前设置）
plot_timeouts_hint = 点击按此值回放
