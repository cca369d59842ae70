-- A module runs once, so every script in every scene shares this table.
---@type { wave: integer, points: integer }
return { wave = 0, points = 0 }
