#include "stage.hpp"

namespace ecs_queries_test {

/// Has one component of each layout, and `matches(query)`, which lists entities in order.
class LuaQueries : public lua_tests::Stage {
protected:
    LuaQueries() {
        write("kinds.lua", R"(
            Table = tecs.newComponent({name = "Table", fields = {"n"}, defaults = {0}})
            Packed = tecs.newFFIComponent({name = "Packed", fields = {{"n", "double"}}})
            Scalar = tecs.newScalarComponent({name = "Scalar"})
            Tag = tecs.newTagComponent({name = "Tag"})
            Link = tecs.newFFIRelationship({name = "Link", fields = {{"n", "int"}}})

            function matches(query)
                local found = {}
                for _, length, entities in query:iter() do
                    for row = 1, length do found[#found + 1] = entities[row] end
                end
                table.sort(found, function(a, b) return a % 2 ^ 32 < b % 2 ^ 32 end)
                return found
            end)");
    }

    void check(const std::string& statements) { Stage::check("require('kinds') " + statements); }

    std::string play(const std::string& code, int frames) {
        return Stage::play("require('kinds') " + code, frames);
    }
};

TEST_F(LuaQueries, TermsIncludeExcludeAndChoose) {
    check(R"(
        local a, b, c = world:spawn(Table), world:spawn(Table, Tag), world:spawn(Packed, Tag)
        local off = world:spawn(Table, tecs.builtins.Disabled)
        world:set(a, Link(c))
        world:set(b, Link(a))
        local function of(options) return matches(world:query(options)) end

        same(of({include = {Table}}), {a, b})
        same(of({include = {Table, Tag}}), {b})
        same(of({include = {Tag}, exclude = {Table}}), {c})
        same(of({includeAny = {Table, Packed}}), {a, b, c})
        same(of({include = {Table}, includeDisabled = true}), {a, b, off})
        same(of({include = {tecs.builtins.Disabled}}), {off})
        same({of({include = {Link}}), of({include = {Link(a)}})}, {{a, b}, {b}})
        same(world:query({include = {Tag}}):count(), 2)

        raises("has no option 'includes'", of, {includes = {Table}})
        raises("must be a list", of, {include = Table})
        raises("found nil", of, {include = {Tabel, Tag}})
        raises("can name a target", of, {exclude = {Link(a)}}))");
}

TEST_F(LuaQueries, ColumnsOfEveryLayoutAreReadAndWrittenByRow) {
    check(R"(
        local hub = world:spawn()
        local spawned = {}
        for n = 1, 3 do spawned[n] = world:spawn(Table(n), Packed(n), Scalar(n), Tag, Link(hub, n)) end
        world:set(spawned[2], tecs.builtins.Name("second"))

        local unused = tecs.newTagComponent({name = "Unused"})
        for archetype, length, entities in world:query({include = {Table}}):iter() do
            same({length, #entities, entities[3], archetype.entities}, {3, 3, spawned[3], spawned})
            same({archetype:get(unused), archetype:getMut(unused), archetype:get(Tag)[1] == Tag},
                 {nil, nil, true})

            local names = archetype:get(tecs.builtins.Name)
            same({names[1], names[2].value, #names, names[4]}, {nil, "second", 3})

            local tables, packed = archetype:getMut(Table), archetype:getMut(Packed)
            local scalars, links = archetype:getMut(Scalar), archetype:getMut(Link)
            for row = 1, length do
                tables[row].n, packed[row].n = tables[row].n * 2, packed[row].n * 3
                scalars[row], links[row].n = scalars[row] * 4, links[row].n * 5
            end

            tables[1], packed[1] = Table(-1), packed[2]
            same(tables[1].n, -1)
            raises("no row 4", function() scalars[4] = 1 end)
            raises("cannot hold another component", function() packed[1] = Table() end)
            raises("cannot remove", function() scalars[1] = nil end)
        end

        local function values(e)
            return {world:get(e, Table).n, world:get(e, Packed).n, world:get(e, Scalar),
                    world:get(e, Link).n}
        end
        same({values(spawned[1]), values(spawned[3])}, {{-1, 6, 4, 5}, {6, 9, 12, 15}}))");
}

TEST_F(LuaQueries, AColumnMakesTheTablesOfRequiredDefaults) {
    check(R"(
        local Needy = tecs.newTagComponent({name = "Needy", requires = {Table}})
        local a, b = world:spawn(Needy, Table(5)), world:spawn(Needy)
        for archetype in world:query({include = {Needy}}):iter() do
            archetype:getMut(Table)[2].n = archetype:get(Table)[1].n + 1
        end
        same({world:get(a, Table).n, world:get(b, Table).n}, {5, 6}))");
}

TEST_F(LuaQueries, AKeptReferenceReachesItsOwnEntityOrRaises) {
    check(R"(
        local a, b, c = world:spawn(Packed(1), Scalar(1)), world:spawn(Packed(2), Scalar(2)),
            world:spawn(Packed(3), Scalar(3))
        local packed, scalars
        for archetype in world:query({include = {Packed}}):iter() do
            packed, scalars = archetype:getMut(Packed), archetype:getMut(Scalar)
            same(#archetype.entities, 3)
        end
        local view = world:getMut(a, Packed)

        world:set(a, Tag)
        world:despawn(b)
        local heir = world:spawn(Packed(4), Scalar(4))

        view.n, scalars[1], packed[3].n = 10, 10, 30
        raises("is not alive", function() packed[2].n = 20 end)
        raises("is not alive", function() scalars[2] = 20 end)
        same({world:get(a, Packed).n, world:get(a, Scalar), world:get(c, Packed).n}, {10, 10, 30})
        same({world:get(heir, Packed).n, world:get(heir, Scalar)}, {4, 4})

        world:remove(a, Packed)
        raises("has no Packed", function() return view.n end))");
}

TEST_F(LuaQueries, ChangesInALoopApplyInOrderWhenTheOutermostEnds) {
    check(R"(
        local a, b = world:spawn(Scalar(1)), world:spawn(Scalar(2))
        local query, born = world:query({include = {Scalar}})
        for _ in query:iter() do
            for _ in query:iter() do
                world:remove(a, Scalar)
                world:set(a, Scalar, 5)
                world:despawn(b)
                born = world:spawn(Scalar(7))
                world:set(born, Tag, Link(a))
            end
            same({world:get(a, Scalar), world:isAlive(b), world:isAlive(born)}, {1, true, false})
        end
        same({world:get(a, Scalar), world:isAlive(b), world:has(born, Link(a))}, {5, false, true}))");
}

TEST_F(LuaQueries, LeavingALoopInAnyWayEndsItsScopeAtOnce) {
    TROUPE_ONLY_IN("lua54", "only Lua 5.4 tells an iterator that its loop was left");
    check(R"(
        local e = world:spawn(Scalar(0))
        local query = world:query({include = {Scalar}})

        for _ in query:iter() do world:set(e, Scalar, 1) break end
        same(world:get(e, Scalar), 1)

        local function returning() for _ in query:iter() do world:set(e, Scalar, 2) return end end
        returning()
        same(world:get(e, Scalar), 2)

        pcall(function() for _ in query:iter() do world:set(e, Scalar, 3) error() end end)
        same(world:get(e, Scalar), 3)

        for _ in query:iter() do world:set(e, Scalar, 4) goto out end
        ::out::
        same(world:get(e, Scalar), 4))");
}

TEST_F(LuaQueries, ALoopCanBeEndedByHand) {
    check(R"(
        local e, turns = world:spawn(Scalar(0)), 0
        world:spawn(Scalar(0), Tag)
        local query = world:query({include = {Scalar}})

        for round = 1, 2000 do
            for archetype in query:iter() do
                world:set(e, Scalar, round)
                archetype:endLoop()
                same(world:get(e, Scalar), round)
                turns = turns + 1
            end
        end
        same(turns, 2000)

        raises("expected a number", world.batchSet, world, query, Scalar, "x")
        world:set(e, Scalar, 1)
        same(world:get(e, Scalar), 1))");
}

TEST_F(LuaQueries, AScopeLeftOpenEndsWithItsCallback) {
    EXPECT_EQ(play(R"(
        local e = world:spawn(Scalar(0))
        local walker = coroutine.wrap(function()
            for _ in world:query({include = {Scalar}}):iter() do coroutine.yield() end
        end)
        function on_create() world:defer(); walker(); world:set(e, Scalar, 1) end
        function on_start() print(world:get(e, Scalar), pcall(walker)) end
        function on_update() world:defer(); world:set(e, Tag); error("late") end)",
                   1),
              "1\tfalse\tme.lua:4: this query loop has ended: one cannot outlast its callback\n");

    EXPECT_EQ(take_errors(), "me.lua:8: late [me]\n");
    EXPECT_FALSE(world().deferring());
    EXPECT_EQ(world().query(troupe::Filter().with(*world().find_type("Tag"))).count(), 1U);
}

TEST_F(LuaQueries, DeferAndCommitNest) {
    check(R"(
        world:defer()
        world:defer()
        world:set(nil, Tag)
        world:commit()
        same(world:has(nil, Tag), false)
        world:commit()
        same(world:has(nil, Tag), true)

        for _ in world:query({include = {Tag}}):iter() do
            raises("nothing to commit", world.commit, world)
        end
        raises("takes no arguments", world.defer, world, function() end)
        raises("1024 deferred scopes", function() while true do world:defer() end end))");
}

TEST_F(LuaQueries, QueuedChangesWaitForTheEndOfTheFrame) {
    EXPECT_EQ(play(R"(
        local old, new = world:spawn(Tag, Scalar(1)), nil
        function on_update()
            if not new then
                local commands = world:commands()
                new = commands:spawn(Table(3))
                commands:set(old, Scalar, 2)
                commands:remove(old, Tag)
                commands:despawn(commands:spawn(Table))
            end
            print(world:get(old, Scalar), world:has(old, Tag), #matches(world:query({include = {Table}})))
        end)",
                   2),
              "1\ttrue\t0\n2\tfalse\t1\n");
}

TEST_F(LuaQueries, OnlyWritesAndMarksCountAsChanges) {
    check(R"(
        local Needy = tecs.newTagComponent({name = "Needy", requires = {Table}})
        local e = world:spawn(Needy, Packed)
        local other = world:spawn(Table, Packed, Tag)
        local mine = world:query({include = {Needy}})

        for _, C in ipairs({Table, Packed}) do
            local changed = world:query({changed = {C}})
            local function after(action)
                for archetype in mine:iter() do action(archetype) end
                return matches(changed)
            end

            same(matches(changed), {e, other})
            same(after(function(rows) return world:get(e, C).n, rows:get(C)[1].n end), {})
            same(after(function() world:getMut(e, C) end), {e})
            same(after(function() world:markComponentDirty(e, C) end), {e})
            same(after(function(rows) rows:get(C); rows:getMut(C) end), {e})
            same(after(function(rows) rows:markComponentDirty(C) end), {e})
            same(after(function() world:set(e, C(1)) end), {e})
            same(matches(changed), {})
        end)");
}

TEST_F(LuaQueries, AQueryOfChangesOutlivesTheScriptThatFirstRanIt) {
    write("shared.lua", "require('kinds') return world:query({changed = {Scalar}})");
    attach("a", "first.lua", R"(
        local query = require("shared")
        world:spawn(Scalar)
        matches(query)
        Entity.destroy(nil))");
    EXPECT_EQ(play("function on_update() print(#matches(require('shared'))) end", 2), "1\n0\n");
}

TEST_F(LuaQueries, CallbacksHearOfEachEntryAndExitOnceAndDeferTheirChanges) {
    check(R"(
        local log = {}
        local function note(sign)
            return function(archetype, first, last, count)
                same(count, last - first + 1)
                for row = first, last do
                    log[#log + 1] = sign .. archetype:get(Table)[row].n
                    world:set(archetype.entities[row], Scalar, #log)
                    same(world:get(archetype.entities[row], Scalar) == #log, false)
                end
            end
        end

        local early = world:spawn(Table(1))
        local query = world:query({include = {Table}, exclude = {Tag},
                                   onEntitiesAdded = note("+"), onEntitiesRemoved = note("-")})
        same(world:get(early, Scalar), 1)

        local late = world:spawn(Table(2))
        world:set(late, Packed)
        world:set(early, Tag)
        world:remove(early, Tag)
        world:despawn(late)
        world:remove(early, Table)
        query:cancel()
        world:spawn(Table(3))
        same(log, {"+1", "+2", "-1", "+1", "-2", "-1"}))");
}

TEST_F(LuaQueries, ObserversHearOfAddSetAndRemove) {
    check(R"(
        local log, subscriptions = {}, {}
        for index, event in ipairs({"add", "set", "remove"}) do
            subscriptions[index] = world:observe(event, Link, function(source, target)
                log[#log + 1] = event .. world:get(source, Link(target)).n
            end)
        end

        local e = world:spawn(Link("me", 1))
        world:set(e, Link("me", 2))
        same({subscriptions[2]:cancel(), subscriptions[2]:cancel()}, {true, false})
        world:set(e, Link("me", 3))
        world:despawn(e)
        same(log, {"add1", "set1", "set2", "remove3"})
        raises("one of add, set, remove", world.observe, world, "gone", Tag, print))");
}

TEST_F(LuaQueries, AFailingObserverStopsItsOwnScriptAndNotTheOneThatCausedIt) {
    attach("watcher", "watcher.lua", R"(require("kinds")
        world:observe("add", Tag, function() error("clumsy") end)
        function on_update() print("watching") end)");

    EXPECT_EQ(play("function on_update() world:spawn(Tag); print('spawned') end", 2),
              "watching\nspawned\nspawned\n");
    EXPECT_EQ(take_errors(), "watcher.lua:2: clumsy [watcher]\n");
}

TEST_F(LuaQueries, AWorldDestroyedWhilePlayingTellsObserversButRunsNoHook) {
    write("troupe.project.json", R"({"scripting": {"entry": "script://main.lua"}})");
    write("main.lua", R"(require("kinds")
        world:spawn(Table(7))
        world:commands():spawn(Table)
        world:addPrefab("kept", world:spawn(Tag))
        world:setResource(Table)
        world:observe("remove", Table, function(e) print(world:get(e, Table).n) end)
        function on_destroy() print("destroy") end)");

    start();
    destroy_world();
    EXPECT_EQ(take_output(), "7\n");
}

TEST_F(LuaQueries, SystemsRunByPhaseThenOrderAndEndWithTheirScript) {
    EXPECT_EQ(
        play(R"(
        local function add(phase, order, runIf)
            return world:addSystem({phase = phase, order = order, runIf = runIf,
                run = function(dt, given) print(phase, order, dt * 60, given == world) end})
        end
        local phases = tecs.phases
        add(phases.Render, 0); add(phases.PostUpdate, 0); add(phases.Update, 2); add(nil, 1)
        add(phases.FixedUpdate, 0); add(phases.PreUpdate, 0)
        add(phases.Update, 3):cancel()
        add(phases.Update, 4, function() return false end)
        function on_update() print("hook") end
        print(pcall(function() return phases.Updat end)))",
             1),
        lua_tests::as_printed(
            "false\tme.lua:12: there is no phase Updat; there are PreUpdate, FixedUpdate, Update, "
            "PostUpdate and Render\n"
            "PreUpdate\t0\t1.0\ttrue\nFixedUpdate\t0\t1.0\ttrue\nhook\nnil\t1\t1.0\ttrue\n"
            "Update\t2\t1.0\ttrue\nPostUpdate\t0\t1.0\ttrue\nRender\t0\t1.0\ttrue\n"));

    const std::size_t systems = world().systems().size();
    world().set_enabled(entity("me"), false);
    EXPECT_EQ(step(), "");
    world().destroy(entity("me"));
    EXPECT_EQ(step(), "");
    EXPECT_EQ(world().systems().size(), systems - 7);
}

TEST_F(LuaQueries, AFailingSystemStopsItsScript) {
    EXPECT_EQ(play(R"(
        world:addSystem({run = function() print("once"); return world:get(nil, Missing).x end})
        world:addSystem({run = function() print("never") end}))",
                   2),
              "once\n");
    EXPECT_EQ(take_errors(), "me.lua:2: expected a component, but found nil [me]\n");
}

TEST_F(LuaQueries, ABatchIsFilledBeforeAnyObserverSeesIt) {
    check(R"(
        local seen = {}
        world:observe("add", Tag, function(e)
            seen[#seen + 1] = {world:get(e, Table).n, world:get(e, Packed).n, world:get(e, Scalar)}
        end)

        local batch = world:batchSpawn(2, {Tag, Table(5), Packed, Scalar}, function(rows, first, last)
            for row = first, last do
                rows:getMut(Table)[row].n = rows:get(Table)[row].n + row
                rows:getMut(Packed)[row].n, rows:getMut(Scalar)[row] = row, row * 10
            end
            world:set(nil, Scalar)
            same(world:has(nil, Scalar), false)
        end)
        same({seen, #batch, world:has(nil, Scalar)}, {{{6, 1, 10}, {7, 2, 20}}, 2, true})

        local tagged = world:query({include = {Tag}})
        world:batchSet(tagged, Table(9))
        world:batchSet(tagged, Scalar, 8)
        world:get(batch[1], Table).n = 0
        same({world:get(batch[2], Table).n, world:get(batch[2], Scalar)}, {9, 8})
        world:batchRemove(tagged, Table, Packed)
        same(world:has(batch[1], Packed), false)
        world:batchDespawn(tagged)
        same(tagged:count(), 0))");
}

TEST_F(LuaQueries, ABatchThatFailsLeavesNoEntity) {
    check(R"(
        raises("halfway", world.batchSpawn, world, 5, {Table}, function() error("halfway") end)
        raises("expected a number", world.batchSpawn, world, 5, {Scalar},
               function(rows) rows:getMut(Scalar)[4] = "x" end)
        raises("takes a count", world.batchSpawn, world, -1, {Table}))");
    EXPECT_EQ(world().size(), 1U);
}

TEST_F(LuaQueries, RandomChangesEndAsInAPlainModelWhetherDeferredOrNot) {
    check(R"(
        local kinds, handles, model = {Table, Packed, Scalar}, {}, {}
        local function read(e, C)
            local value = world:get(e, C)
            return C == Scalar and value or value and value.n
        end

        for round = 1, 60 do
            if round % 2 == 0 then world:defer() end
            for _ = 1, 12 do
                local e, C, n = handles[math.random(#handles + 1)], kinds[math.random(3)], math.random(99)
                local action = math.random(6)
                if not model[e] or action == 1 then
                    handles[#handles + 1] = world:spawn(C(n))
                    model[handles[#handles]] = {[C] = n}
                elseif action == 2 then
                    world:despawn(e)
                    model[e] = nil
                elseif action == 3 then
                    world:remove(e, C)
                    model[e][C] = nil
                else
                    world:set(e, C(n))
                    model[e][C] = n
                end
            end
            if round % 2 == 0 then world:commit() end

            for _, C in ipairs(round % 5 == 0 and kinds or {}) do
                local wanted, found = {}, {}
                for _, e in ipairs(handles) do
                    wanted[e] = model[e] and model[e][C]
                    same(read(e, C), wanted[e])
                end
                for archetype, length, entities in world:query({include = {C}}):iter() do
                    local column = archetype:get(C)
                    for row = 1, length do
                        found[entities[row]] = C == Scalar and column[row] or column[row].n
                    end
                end
                same(found, wanted)
            end
        end)");
}

TEST_F(LuaQueries, NoArgumentsOfAnyKindDoWorseThanRaise) {
    write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 120}})");
    check(R"(
        if self.entity_id ~= "me" then return end -- A clone.
        local e = world:spawn(Table, Packed, Scalar, Tag, Link("me"))
        local query = world:query({include = {Tag}})
        local odd = {e, 0, -1, 2.5, 0 / 0, "me", "", true, {}, {Tag}, {n = 1}, Table, Packed, Scalar,
            Tag, Link, Table(), Link(e), world:get(e, Packed), query, Game.scene, type,
            tecs.builtins.ChildOf, tecs.builtins.Name("x"), Timer.after(9, type)}

        local names, refused = {}, 0
        for name in pairs(world) do
            if name ~= "defer" and name ~= "despawn" and name ~= "batchDespawn" then
                names[#names + 1] = name
            end
        end
        table.sort(names)

        for _, name in ipairs(names) do
            for _ = 1, 120 do
                local function any() return odd[math.random(#odd + 1)] end
                local arguments = {any(), any(), any()}
                if name == "batchSpawn" and arguments[1] == e then arguments[1] = 2 end
                local worked = pcall(world[name], world, table.unpack(arguments, 1, math.random(3)))
                refused = refused + (worked and 0 or 1)
            end
        end
        same(refused > 1000, true))");

    // A recorded change that fails, such as a link to the dead, goes to the error handler.
    take_errors();
    EXPECT_FALSE(world().deferring());
    EXPECT_EQ(script_failures(world()), 0U);
}

} // namespace ecs_queries_test
