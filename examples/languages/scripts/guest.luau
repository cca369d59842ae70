function on_start()
    Tags.add("book", "Luau")
end
