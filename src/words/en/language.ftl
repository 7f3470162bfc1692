### The choice of language

# The switch names the other language, in that language.
language_switch = 中文
language_switch_hint = 切换到中文
# Its reader has asked for Chinese, and may read nothing else.
language_not_fetched = 未能加载中文界面，请检查网络后刷新页面。 The Chinese text could not be fetched, so the page stays in English. Check the connection, and reload the page.
expected_language = expected en or zh
