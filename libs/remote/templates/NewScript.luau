property_schema = {
    speed = { type = "number", default = 1 },
}

function on_start()
    print(`{self.entity_id} has started, at speed {self.speed}`)
end

-- `dt` is the frame's length, in seconds.
function on_update(_dt: number)
end
