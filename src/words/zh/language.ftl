language_switch = English
language_switch_hint = Switch to English
language_not_fetched = 未能加载中文界面，请检查网络后刷新页面。
expected_language = 应为 en 或 zh
