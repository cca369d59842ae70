#include "stage.hpp"

namespace budget_test {

using lua_tests::mentions;

struct Runaway {
    const char* name;
    const char* code;
    std::string_view only_in = {}; ///< A dialect, if no other can spell it.
};

std::ostream& operator<<(std::ostream& out, const Runaway& runaway) {
    return out << runaway.name;
}

class LuaBudget : public lua_tests::Stage, public testing::WithParamInterface<Runaway> {
protected:
    void SetUp() override {
        TROUPE_NOT_IN("luajit", "LuaJIT is trusted");
        if (!GetParam().only_in.empty()) {
            TROUPE_ONLY_IN(GetParam().only_in, "this dialect has no such way to run away");
        }
    }

    /// Runs the runaway and a bystander for two frames, and returns the errors.
    std::string errors_under(const std::string& settings) {
        write("troupe.project.json", R"({"scripting": {)" + settings + "}}");
        attach("runaway", "runaway.lua",
               std::string("local function spin() while true do end end function on_update() ") +
                   GetParam().code + " print('escaped') end");
        attach("bystander", "bystander.lua",
               "function on_update() print(#string.rep('x', 2 ^ 20)) end");

        start();
        EXPECT_EQ(step(2), "1048576\n1048576\n");
        EXPECT_FALSE(world().deferring());
        EXPECT_EQ(script_failures(world()), 1U);
        return take_errors();
    }
};

using LuaTimeBudget = LuaBudget;

TEST_P(LuaTimeBudget, StopsThatScriptAlone) {
    EXPECT_EQ(
        errors_under(R"("time_budget_seconds": 0.25)"),
        "runaway.lua:1: stopped: one callback exceeded its time budget of 0.25 s [runaway]\n");
}

INSTANTIATE_TEST_SUITE_P(
    , LuaTimeBudget,
    testing::Values(
        Runaway{"ALoop", "spin()"}, Runaway{"ALoopOfPcalls", "while true do pcall(spin) end"},
        Runaway{"ALoopingHandler", "while true do xpcall(spin, spin) end"},
        Runaway{"AHandlerOfAnOrdinaryError", "xpcall(error, spin)"},
        Runaway{"Coroutines", "while true do coroutine.resume(coroutine.create(spin)) end"},
        Runaway{"AWrappedCoroutine", "while true do pcall(coroutine.wrap(spin)) end"},
        Runaway{"ALoopingClose", "local x <close> = setmetatable({}, {__close = spin}) spin()",
                "lua54"},
        Runaway{"ACloseInAKilledCoroutine",
                "local c = coroutine.create(function() local x <close> = setmetatable({}, "
                "{__close = spin}) spin() end) coroutine.resume(c) coroutine.close(c)",
                "lua54"},
        Runaway{"ALoopingMessage", "error(setmetatable({}, {__tostring = spin}))"},
        Runaway{"AFinalizerAddedLater",
                "local m = {} setmetatable({}, m) m.__gc = spin collectgarbage() spin()"},
        Runaway{"Backtracking", "local _ = ('a'):rep(60):find(('a*'):rep(30) .. 'b')"},
        Runaway{"APlainSearch",
                "local _ = ('a'):rep(2 ^ 24):find(('a'):rep(2 ^ 23) .. 'b', 1, true)"},
        Runaway{"MovingNothing", "table.move({}, 1, 1 << 60, 2)", "lua54"},
        Runaway{"InsertingInAnEndlessList",
                "table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)",
                "lua54"},
        Runaway{"AnEndlessReader", "load(function() return ' ' end)", "lua54"},
        Runaway{"Splitting", "local _ = ('a'):rep(2 ^ 24):split(('a'):rep(2 ^ 23) .. 'b')", "luau"},
        Runaway{"SortingLongStrings",
                "local list, long = {}, ('a'):rep(2 ^ 24) local texts = {long .. 'x', long .. 'y'} "
                "for n = 1, 1e5 do list[n] = texts[n % 2 + 1] end table.sort(list)"},
        Runaway{"AQueryLoop", "for _ in world:query({}):iter() do spin() end"},
        Runaway{"AnObserver", "local T = tecs.newTagComponent({name = 'T'}) "
                              "world:observe('set', T, function(e) world:set(e, T) end) "
                              "world:spawn(T) spin()"}),
    [](const auto& test) { return test.param.name; });

using LuaMemoryBudget = LuaBudget;

TEST_P(LuaMemoryBudget, StopsThatScriptAlone) {
    const std::string errors =
        errors_under(R"("memory_budget_mib": 8, "time_budget_seconds": 120)");
    EXPECT_TRUE(mentions(errors, "runaway.lua:1: stopped: scripts exceeded their memory budget of "
                                 "8 MiB [runaway]"));
}

INSTANTIATE_TEST_SUITE_P(
    , LuaMemoryBudget,
    testing::Values(Runaway{"OneHugeString", "pcall(string.rep, 'x', 2 ^ 30)"},
                    Runaway{"Doubling",
                            "local s = 'x' while true do pcall(function() s = s .. s end) end"},
                    Runaway{"SmallTablesInAGlobal", "kept = {} while true do kept = {kept} end"},
                    Runaway{"InACoroutine", "pcall(coroutine.wrap(function() local t = {} "
                                            "while true do t[#t + 1] = {} end end))"}),
    [](const auto& test) { return test.param.name; });

using LuaBudgets = lua_tests::Stage;

TEST_F(LuaBudgets, GarbageDoesNotCountAgainstMemory) {
    TROUPE_NOT_IN("luajit", "LuaJIT is trusted");
    write("troupe.project.json",
          R"({"scripting": {"memory_budget_mib": 4, "time_budget_seconds": 120}})");
    check("local kept = ('x'):rep(2 ^ 20) for n = 1, 100 do local _ = kept .. n end");
}

TEST_F(LuaBudgets, AnObserverThatSpinsIsBlamedAndNotTheScriptThatSetItOff) {
    TROUPE_NOT_IN("luajit", "LuaJIT is trusted");
    write("troupe.project.json", R"({"scripting": {"time_budget_seconds": 0.25}})");
    attach("watcher", "watcher.lua",
           "world:observe('add', tecs.builtins.Position, function() while true do end end)");

    EXPECT_EQ(play("world:spawn(tecs.builtins.Position) print('went on')"), "went on\n");
    EXPECT_TRUE(mentions(take_errors(), "watcher.lua:1: stopped"));
}

} // namespace budget_test
