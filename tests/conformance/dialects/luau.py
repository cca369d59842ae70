from dialects import lua


class Language(lua.Language):
    host = "luau"
    path = "scripts/{}.luau"
    wide_suffix = "i"
