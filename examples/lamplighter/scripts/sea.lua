function on_trigger_enter()
    Events.emit("douse")
end
