std = "lua54"
max_line_length = 100

-- The hooks that a script defines, and the instance that it runs as.
globals = {
    "on_create", "on_enable", "on_start", "on_fixed_update", "on_update", "on_disable",
    "on_destroy", "on_collision_enter", "on_collision_exit", "on_trigger_enter", "on_trigger_exit",
    "on_animation_event", "property_schema", "self",
}

read_globals = {
    "Audio", "Clock", "Components", "Entity", "Events", "Game", "Groups", "Hierarchy", "Input",
    "Physics2D", "Prefab", "Save", "Scene", "Tags", "Timer", "Transform2D", "Transform3D", "World",
    "demi", "rustic", "tecs", "troupe", "world",
}

-- A hook written as a method need not use its instance.
self = false

files["hosts/lua/src/luajit"] = { std = "luajit" }
files["**/*.jit.lua"] = { std = "luajit" }
files["bench/scripts"] = { read_globals = { "Bench" } }
files["tests/soak/scripts"] = { globals = { "on_collect", "on_edition" } }

-- Its job is to change the standard library.
files["hosts/lua/src/luajit/library.lua"] = { ignore = { "121", "122", "142" } }

-- Definitions for the language server: they declare the globals, and their functions are empty.
files["libs/script/src/sdk/text"] = {
    globals = { "Game", "tecs", "world" },
    unused_args = false,
    ignore = { "241" },
}
