std = "lua54"
max_line_length = 100

-- The hooks that a script defines, and the instance that it runs as.
globals = {
    "on_create", "on_enable", "on_start", "on_fixed_update", "on_update", "on_disable",
    "on_destroy", "property_schema", "self",
}

read_globals = {
    "Clock", "Components", "Entity", "Events", "Game", "Groups", "Hierarchy", "Prefab", "Scene",
    "Input", "Tags", "Timer", "Transform2D", "Transform3D", "World", "demi", "rustic", "tecs",
    "troupe", "world",
}

-- A hook written as a method need not use its instance.
self = false

-- Definitions for the language server: they declare the globals, and their functions are empty.
files["libs/script/src/sdk/text"] = {
    globals = { "Game", "tecs", "world" },
    unused_args = false,
    ignore = { "241" },
}
