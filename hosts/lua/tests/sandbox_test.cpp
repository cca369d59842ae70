#include "stage.hpp"

#include <lua.hpp>

namespace sandbox_test {

using lua_tests::mentions;
using LuaSandbox = lua_tests::Stage;

TEST_F(LuaSandbox, NothingReachesFilesProcessesOrTheInterpreter) {
    TROUPE_NOT_IN("luajit", "LuaJIT is trusted");
    check(R"(
        same({io, package, dofile, loadfile, os.execute, os.getenv, os.remove, os.tmpname}, {})
        same({debug.sethook, debug.getregistry, debug.getupvalue, debug.setmetatable}, {})
        same({debug.info, getfenv, setfenv, loadstring}, {})
        for _, name in ipairs({"io", "os", "debug", "package", "ffi"}) do
            raises("not found", require, name)
        end

        raises("invalid option", collectgarbage, "stop")
        same(type(getmetatable(Game.scene)), "string")

        local view = world:get(world:spawn(tecs.builtins.Position), tecs.builtins.Position)
        same(getmetatable(view), {}))");
}

TEST_F(LuaSandbox, BytecodeAndFinalizersAreRefused) {
    TROUPE_ONLY_IN("lua54", "Luau has neither, and LuaJIT is trusted");
    check(R"(
        local loaded, problem = load(string.dump(function() end), "dumped", "b")
        same({loaded, problem:match("binary chunk")}, {nil, "binary chunk"})
        same(load("return 1 + x", "text", "t", {x = 2})(), 3)
        raises("__gc is not available", setmetatable, {}, {__gc = print}))");
}

TEST_F(LuaSandbox, ExitingIsAnErrorOfThatScript) {
    attach("other", "other.lua", "function on_update() print('alive') end");
    EXPECT_EQ(play("\nos.exit(0)", 1), "alive\n");
    EXPECT_TRUE(mentions(take_errors(), "me.lua:2: a script cannot exit the process"));
}

TEST_F(LuaSandbox, RequireLooksUnderScriptsThenAtTheRootAndRunsAModuleOnce) {
    write("scripts/a/b.lua", "return {from = 'scripts', name = ...}");
    write("a/b.lua", "return {from = 'root'}");
    write("a/c.lua", "runs = (runs or 0) + 1");
    write("loop.lua", "return require('loop')");
    write("broken.lua", "\nreturn (");
    check(R"(
        same(require("a.b"), {from = "scripts", name = "a.b"})
        same(require("a.b") == require("scripts.a.b"), true)
        same({require("a.c"), require("a.c"), runs}, {true, true, 1})
        raises("requires itself", require, "loop")
        raises("broken.lua:2:", require, "broken")
        raises('neither scripts/x/y.lua nor x/y.lua', require, "x.y"))");
}

TEST_F(LuaSandbox, RequireNeverLeavesTheProject) {
    const test_support::ScratchFolder outside;
    outside.write("secret.lua", "return 'secret'");
    std::filesystem::create_directory_symlink(outside.path(), folder.path() / "linked");

    check("local outside = '" + outside.path().string() + R"(/secret'
        for _, name in ipairs({outside, "../" .. outside:match("[^/]*/secret"), "linked.secret",
                               "checks\0", "..\\secret", ""}) do
            same({name, (pcall(require, name))}, {name, false})
        end)");
}

TEST_F(LuaSandbox, RandomNumbersAndClocksFollowTheWorld) {
    const std::string script =
        "print(math.random(), math.random(6), math.random(-3, 3), not jit and os.clock())";
    const std::string first = play(script);

    stop();
    world().random() = troupe::Random(world().seed());
    EXPECT_EQ(start(), first);
    stop();
    EXPECT_NE(start(), first);
}

TEST_F(LuaSandbox, ASeedGivesTheSameNumbersInEveryDialect) {
    troupe::Random random(7);
    const std::uint64_t first = random() % 1024 + 1;
    const std::uint64_t second = random() >> 11;
    check("math.randomseed(7) same({math.random(1024), math.random() * 2 ^ 53}, {" +
          std::to_string(first) + ", " + std::to_string(second) + "})");
}

/// What Lua's own library returns for the script.
std::string from_plain_lua(const std::string& script) {
    const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
    luaL_openlibs(lua.get());
    EXPECT_EQ(luaL_dostring(lua.get(), script.c_str()), LUA_OK);

    std::size_t size = 0;
    const char* text = lua_tolstring(lua.get(), -1, &size);
    return {text, size};
}

TEST_F(LuaSandbox, TheReplacedFunctionsAgreeWithLuasOwn) {
    TROUPE_ONLY_IN("lua54", "it compares with Lua 5.4");
    const std::string script = R"lua(
        local state, lines = 1, {}
        local function pick(choices)
            state = state * 6364136223846793005 + 1442695040888963407
            return choices[(state >> 33) % #choices + 1]
        end
        local function joined(pieces)
            local text = ""
            for _ = 1, pick({0, 1, 2, 3, 4, 6}) do text = text .. pick(pieces) end
            return text
        end
        local function note(worked, ...)
            local results = table.pack(...)
            for index = 1, results.n do results[index] = tostring(results[index]) end
            lines[#lines + 1] = worked and table.concat(results, ",") or "error"
        end

        local letters = {"a", "b", "A", "1", " ", "(", ")", "-", "\0", "\200", "ab"}
        local atoms = {"a", "b", ".", "%a", "%d", "%S", "%w+", "[ab]*", "[^a-]", "[%d(-)]", "a-", ".-",
            "b?", "(a)", "(.*)", "()", "(%a)%1", "%b()", "%f[%w]", "%(", "$", "\0", "%p", "[]a]"}
        for _ = 1, 1500 do
            local subject, pattern = joined(letters), pick({"", "", "^"}) .. joined(atoms)
            local start = pick({1, 1, 2, -2, 0, 9, -99})
            note(pcall(string.find, subject, pattern, start, pick({false, false, true})))
            note(pcall(string.match, subject, pattern, start))
            note(pcall(string.gsub, subject, pattern,
                       pick({"<%0>", "%1%%", "", {a = "x", b = false}, string.upper}), pick({1, 99})))
            for first, second in subject:gmatch(pattern, start) do note(true, first, second) end

            local list, at = {1, 2, 3, 4}, {-1, 0, 1, 2, 4, 5, 6}
            note(pcall(table.insert, list, pick(at), 9))
            note(pcall(table.remove, list, pick(at)))
            table.move(list, pick(at), pick(at), pick(at))
            note(true, table.unpack(list, -1, 12))
        end
        for _, bad in ipairs({"%", "[a", "(a", "a)", "%1", "%f", "%b("}) do
            note(pcall(string.match, "a)", bad))
        end
        return table.concat(lines, "\n"))lua";

    write("compared.lua", script);
    write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 120}})");
    std::istringstream ours(play("print(require('compared'))"));
    std::istringstream theirs(from_plain_lua(script));

    int count = 0;
    for (std::string our, their; std::getline(theirs, their); ++count) {
        std::getline(ours, our);
        ASSERT_EQ(our, their) << "line " << count;
    }
    EXPECT_GT(count, 9000);
}

TEST_F(LuaSandbox, CoroutinesKeepTheirUsualBehaviour) {
    TROUPE_ONLY_IN("lua54", "no other dialect has its coroutines replaced");
    check(R"(
        local closed = false
        local counter = coroutine.wrap(function(step)
            local guard <close> = setmetatable({}, {__close = function() closed = true end})
            xpcall(coroutine.yield, print, step + 1, "more")
            error({code = 7})
        end)
        same({counter(1)}, {2, "more"})
        same({select(2, pcall(counter)), closed}, {{code = 7}, true})
        raises("dead coroutine", counter)
        same({xpcall(error, function(message) return message .. "!" end, "oh", 0)}, {false, "oh!"}))");
}

} // namespace sandbox_test
