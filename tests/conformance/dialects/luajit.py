from dialects import lua


class Language(lua.Language):
    host = "luajit"
    project = {"scripting": {"language": "luajit"}}
    wide_suffix = "LL"
