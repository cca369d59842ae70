-- Defined in a module, so that every script which requires it means the same components.

local Position = tecs.newFFIComponent({
    name = "Position",
    fields = { { "x", "float" }, { "y", "float" } },
})

local Velocity = tecs.newFFIComponent({
    name = "Velocity",
    fields = { { "x", "float" }, { "y", "float" } },
    requires = { Position },
})

local Glow = tecs.newScalarComponent({ name = "Glow", kind = "number", default = 0.75 })

return { Position = Position, Velocity = Velocity, Glow = Glow }
