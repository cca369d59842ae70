local helper = require("helper")

property_schema = { hat = { type = "entity" }, fails = { type = "boolean", default = false } }

local Heat = tecs.newFFIComponent({ name = "Heat", fields = { { "degrees", "float" } } })
local Diary = tecs.newComponent({ name = "Diary", fields = { "entries" }, defaults = { {} } })

local function strike()
    local spark = Entity.spawn({ name = helper.word(), components = { Transform2D = {} } })
    Entity.destroy_after(spark, 0.2)
    world:set(spark, Heat(900), Diary({ helper.word() }))
    Events.emit("spark", spark, { word = helper.word() })
    assert(not pcall(Tags.add, helper.word(), "lost"))
end

function on_start()
    local hot = world:query({ include = { Heat }, changed = { Heat } })
    world:addSystem({
        run = function()
            for archetype, length in hot:iter() do
                archetype:getMut(Heat)[length].degrees = 800
            end
        end,
    })
    world:observe("remove", Diary, helper.word)

    Timer.every(0.4, strike)
    Timer.after(1e9, strike)
    Events.on(helper.word(), strike)
    Events.on("spark", function(spark)
        self.last_seen = spark
    end)

    if self.fails then
        Tags.add("nobody-at-all", "lost")
    end
end

---@param other string
function on_trigger_enter(other)
    self.last_seen = other
end

function on_edition()
    print("edition 0." .. helper.edition)
end

function on_collect()
    -- LuaJIT's traces keep old code alive, until there are so many that it drops them all itself.
    if _VERSION == "Lua 5.1" then
        require("jit").flush()
    end

    collectgarbage("collect")
    collectgarbage("collect")
    print(math.floor(collectgarbage("count") * 1024))
end
