#include "stage.hpp"

#include <troupe/scene/identity.hpp>

namespace reload_test {

using lua_tests::mentions;

class LuaReload : public lua_tests::Stage {
protected:
    /// Saves the file, and returns how many scripts that restarted.
    std::size_t save(const std::string& file, const std::string& text) {
        write(file, text);
        return reload_scripts(world());
    }
};

TEST_F(LuaReload, AfterTenOnlyTheNewestGoodCodeRunsOnceAFrameAndDeadlinesSurvive) {
    const auto version = [](int number) {
        return "local function say() print(" + std::to_string(number) + R"() end
            function on_update() say(); Events.emit("echo") end
            Timer.every(0, say)
            Events.on("echo", say)
            world:addSystem({run = say}))";
    };

    add_entity(R"({"id": "bomb"})");
    play(version(0) + " Entity.destroy_after('bomb', 12 / 60)", 1);

    for (int number = 1; number <= 10; ++number) {
        const bool broken = number == 7;
        EXPECT_EQ(save("me.lua", version(number) + (broken ? " end" : "")), broken ? 0U : 1U);

        const std::string line = std::to_string(broken ? 6 : number) + "\n";
        EXPECT_EQ(step(), std::string(line).append(line).append(line).append(line));
    }

    EXPECT_TRUE(mentions(take_errors(), "me.lua:5: "));
    EXPECT_TRUE(last_error.old_version_kept);
    EXPECT_EQ(script_failures(world()), 0U);

    EXPECT_TRUE(find_by_id(world(), "bomb"));
    step();
    EXPECT_FALSE(find_by_id(world(), "bomb"));
}

TEST_F(LuaReload, TheOldVersionEndsBeforeTheNewStartsAndPropertiesStay) {
    const std::string hooks = R"(
        function on_start() print("start", version, self.word) end
        function on_destroy() print("destroy", version) end)";
    attach("a", "a.lua", "local version = 1" + hooks, R"({"word": "hi"})");
    start();

    EXPECT_EQ(reload_scripts(world()), 0U);
    EXPECT_EQ(save("a.lua", "local version = 1" + hooks), 0U);
    EXPECT_EQ(save("a.lua", "local version = 2" + hooks), 1U);
    EXPECT_EQ(take_output(), "destroy\t1\nstart\t2\thi\n");
}

TEST_F(LuaReload, ATopLevelThatFailsForOneInstanceChangesNone) {
    attach("a", "both.lua", "function on_update() print('old') end");
    attach("b", "both.lua");
    start();

    EXPECT_EQ(save("both.lua", "Timer.every(0, print) assert(self.entity_id == 'a')"), 0U);
    EXPECT_TRUE(mentions(take_errors(), "both.lua:1: assertion failed! [b]"));
    EXPECT_EQ(step(), "old\nold\n");
}

TEST_F(LuaReload, AChangedModuleRestartsThoseThatRequire) {
    write("inner.lua", "return 1");
    write("outer.lua", "return require('inner') * 10");
    attach("bystander", "bystander.lua", "print('bystander')");
    play("print(require('outer'))");

    EXPECT_EQ(save("inner.lua", "return 2"), 1U);
    EXPECT_EQ(take_output(), "20\n");
}

TEST_F(LuaReload, WhatAModuleStartsLastsUntilTheModuleItselfIsReplaced) {
    const auto module = [](const std::string& word) {
        return "world:addSystem({run = function() print('" + word + "') end})";
    };
    write("systems.lua", module("one"));
    EXPECT_EQ(play("require('systems')", 1), "one\n");

    EXPECT_EQ(save("me.lua", "require('systems') -- edited"), 1U);
    EXPECT_EQ(step(), "one\n");

    EXPECT_EQ(save("systems.lua", module("two") + " error('halfway')"), 0U);
    EXPECT_TRUE(mentions(take_errors(), "systems.lua:1: halfway"));
    EXPECT_EQ(step(), "one\n");

    EXPECT_EQ(save("systems.lua", module("three")), 1U);
    EXPECT_EQ(step(), "three\n");

    stop();
    EXPECT_EQ(step(), "");
    start();
    world().destroy(entity("me"));
    EXPECT_EQ(step(), "three\n");
}

TEST_F(LuaReload, AFailedScriptComesBackWhenItIsMended) {
    play("error('broken')");
    take_errors();

    EXPECT_EQ(save("me.lua", "function on_update() print('mended') end"), 1U);
    EXPECT_EQ(step(), "mended\n");
}

TEST_F(LuaReload, AFileThatIsBrieflyMissingChangesNothing) {
    play("function on_update() print('old') end");
    std::filesystem::remove(folder.path() / for_dialect("me.lua"));

    EXPECT_EQ(reload_scripts(world()), 0U);
    EXPECT_EQ(step(), "old\n");
    EXPECT_EQ(save("me.lua", "function on_update() print('new') end"), 1U);
    EXPECT_EQ(step(), "new\n");
}

TEST_F(LuaReload, ComponentsKeepTheirValuesAndTakeTheNewestGoodMethods) {
    const auto version = [](const std::string& middle, const std::string& word) {
        return "local Count = tecs.newComponent({name = 'Count', fields = {'n'}}) " + middle +
               " function Count:bump() self.n = self.n + 1; print('" + word + R"(', self.n) end
            if not world:has(nil, Count) then world:set(nil, Count(0)) end
            function on_update() world:getMut(nil, Count):bump() end)";
    };

    EXPECT_EQ(play(version("", "one"), 1), "one\t1\n");
    save("me.lua", version("", "two"));
    EXPECT_EQ(step(), "two\t2\n");

    save("me.lua", version("error('halfway')", "three"));
    EXPECT_TRUE(mentions(take_errors(), "halfway"));
    EXPECT_EQ(step(), "two\t3\n");
}

} // namespace reload_test
