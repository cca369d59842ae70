property_schema = { interval = { type = "number", default = 1.3, minimum = 0.1 } }

function on_start()
    Timer.every(self.interval, function()
        Prefab.spawn("prefab://raindrop", { position = { Transform2D.get_position(nil) } })
    end)
end
