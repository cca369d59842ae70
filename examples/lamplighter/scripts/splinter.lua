function on_start()
    Entity.destroy_after(nil, 2)
end
