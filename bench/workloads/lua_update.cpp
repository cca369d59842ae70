// What it costs to give each of many entities its `on_update`, beside the least that Lua allows.

#if __has_include(<troupe/runtime.hpp>) && __has_include(<lua.hpp>)

#include "harness/suite.hpp"
#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>

#include <fmt/core.h>
#include <lua.hpp>

namespace troupe::bench::lua_update {

constexpr const char* baseline = "bare lua_pcall";

/// A run is a whole frame, of a scene in which every entity has the script.
class ScriptedEntities final : public Trial {
public:
    explicit ScriptedEntities(std::size_t size) : size_(size) {
        std::string entities;
        for (std::size_t number = 0; number < size; ++number) {
            entities += fmt::format(
                R"({}{{"id": "e{}", "components": {{"LuaScript": {{"module": "script://e.lua"}}}}}})",
                number == 0 ? "" : ",", number);
        }
        folder_.write("troupe.project.json", "{}");
        folder_.write("scenes/main.scene.json", R"({"entities": [)" + entities + "]}");
        folder_.write("e.lua", "function on_update(dt) end");

        Diagnostics diagnostics;
        runtime_ = Runtime::open(folder_.path(), diagnostics);
        if (!runtime_ || !runtime_->load(diagnostics)) {
            throw Error(diagnostics.to_text());
        }
        runtime_->start();
    }

    void run() override { runtime_->step(); }

    /// How many scripts are still running.
    std::optional<double> checksum() override {
        return static_cast<double>(size_ - runtime_->failures());
    }

private:
    std::size_t size_;
    test_support::ScratchFolder folder_;
    std::unique_ptr<Runtime> runtime_;
};

/// Each entity has a function of its own, kept in the registry, and nothing else.
class BareCalls final : public Trial {
public:
    explicit BareCalls(std::size_t size) {
        lua_State* lua = lua_.get();
        luaL_loadstring(lua, "return function(dt) end");
        for (std::size_t number = 0; number < size; ++number) {
            lua_pushvalue(lua, 1);
            lua_call(lua, 0, 1);
            functions_.push_back(luaL_ref(lua, LUA_REGISTRYINDEX));
        }
    }

    void run() override {
        lua_State* lua = lua_.get();
        for (const int function : functions_) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, function);
            lua_pushnumber(lua, 1.0 / 60);
            if (lua_pcall(lua, 1, 0, 0) != LUA_OK) {
                throw Error(lua_tostring(lua, -1));
            }
        }
    }

    std::optional<double> checksum() override { return static_cast<double>(functions_.size()); }

private:
    std::unique_ptr<lua_State, decltype(&lua_close)> lua_{luaL_newstate(), lua_close};
    std::vector<int> functions_;
};

const Registration registration([](Suite& suite) {
    suite.add({.name = "lua-update",
               .summary = "Call an empty on_update in Lua for each entity",
               .target = within(2, baseline),
               .sizes = {10'000}});
    suite.enter<ScriptedEntities>("lua-update", troupe_itself);
    suite.enter<BareCalls>("lua-update", baseline);
});

} // namespace troupe::bench::lua_update

#endif
