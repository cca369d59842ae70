function on_start()
    Tags.add("book", "Lua")
end
