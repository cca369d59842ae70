function on_update()
    print("Signed by " .. table.concat(Tags.get_all(nil), ", "))
    troupe.quit()
end
