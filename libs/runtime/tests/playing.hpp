#pragma once

#include "scratch_folder.hpp"

#include <troupe/runtime.hpp>

#include <gmock/gmock.h>

namespace playing {

/// A project on disk, and a runtime whose output and problems are kept.
class Playing : public testing::Test {
protected:
    Playing() { folder.write("troupe.project.json", "{}"); }

    void TearDown() override { EXPECT_EQ(problems, ""); }

    /// Writes the main scene: these entities, and last `me`, whose script is `me.lua`.
    void write_scene(const std::string& entities = "") const {
        folder.write(
            "scenes/main.scene.json",
            R"({"id": "scene://main", "entities": [)" + entities + (entities.empty() ? "" : ",") +
                R"({"id": "me", "components": {"LuaScript": {"module": "script://me.lua"}}}]})");
    }

    void open(troupe::RuntimeOptions options = {}) {
        options.on_output = [this](std::string_view text) { output += text; };
        options.on_problem = [this](std::string_view text) { problems += text; };

        troupe::Diagnostics diagnostics;
        runtime = troupe::Runtime::open(folder.path(), diagnostics, std::move(options));
        if (!runtime || !runtime->load(diagnostics)) {
            throw troupe::Error(diagnostics.to_text());
        }
    }

    /// Plays the script as `me.lua`, and returns what it printed. It may call `say`, which prints
    /// with spaces and spells out lists, and `fails(words, call, ...)`, which is true if the call
    /// raises an error with those words.
    std::string play(const std::string& script, int frames = 0) {
        folder.write("me.lua", prelude + script);
        if (!folder.has("scenes/main.scene.json")) {
            write_scene();
        }

        open();
        runtime->start();
        for (int frame = 0; frame < frames; ++frame) {
            runtime->step();
        }
        return std::exchange(output, {});
    }

    /// The same for statements to run in `on_start`.
    std::string on_start(const std::string& statements) {
        return play("function on_start()\n" + statements + "\nend");
    }

    std::string take_problems() { return std::exchange(problems, {}); }

    test_support::ScratchFolder folder;
    std::string output;
    std::string problems;
    std::unique_ptr<troupe::Runtime> runtime;

private:
    static constexpr const char* prelude = R"(
local function spell(value)
    if type(value) == "number" then return ("%.4g"):format(math.abs(value) < 1e-5 and 0 or value) end
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for index, item in ipairs(value) do parts[index] = spell(item) end
    return "[" .. table.concat(parts, " ") .. "]"
end
local function say(...)
    local parts = {}
    for index = 1, select("#", ...) do parts[index] = spell((select(index, ...))) end
    print(table.concat(parts, " "))
end
local function fails(words, call, ...)
    local worked, message = pcall(call, ...)
    message = tostring(message)
    return not worked and message:find(words, 1, true) ~= nil or "<" .. message .. ">"
end
)";
};

} // namespace playing
