---@meta _

---A handle, a stable id, a path of names, or a path handle. Nil names the script's own entity.
---@alias troupe.Entity integer|string|troupe.Path

---A path of names, which is resolved at each use.
---@class troupe.Path
---@field [string] troupe.Path

---A timer, listener, observer or system. It also ends with the script that made it.
---@class troupe.Subscription
---@field cancel fun(self?: troupe.Subscription): boolean Says whether it was still active.

---@class troupe.Property
---@field type "boolean"|"number"|"integer"|"string"|"enum"|"vec2"|"vec3"|"color"|"asset"|"entity"
---@field default? any
---@field minimum? number
---@field maximum? number
---@field values? any[] The choices of an enum.

---One instance of a script, with its properties. A file may return a table of these hooks, or
---define them as global functions, which do not take `self`.
---@class troupe.Script
---@field entity_id? string The owner's stable id.
---@field property_schema? table<string, troupe.Property>
-- The world's hooks follow.
---@field [string] any
self = {}

---@type table<string, troupe.Property>?
property_schema = nil

Game = {}

---Where path handles start: `Game.scene.Room.Table`.
---@type troupe.Path
Game.scene = {}
