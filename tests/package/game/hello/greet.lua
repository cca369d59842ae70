function on_start()
    print("Hello from " .. self.entity_id)
end
