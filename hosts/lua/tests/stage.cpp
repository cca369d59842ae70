#include "stage.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>

namespace lua_tests {

namespace {

constexpr const char* checks_module = R"(
local function spell(value)
    if type(value) ~= "table" then return tostring(value) end
    local parts = {}
    for key, item in pairs(value) do parts[#parts + 1] = tostring(key) .. "=" .. spell(item) end
    table.sort(parts)
    return "{" .. table.concat(parts, ", ") .. "}"
end

local function equal(left, right)
    if left == right or type(left) ~= "table" or type(right) ~= "table" then
        return left == right
    end
    for key, item in pairs(left) do
        if not equal(item, right[key]) then return false end
    end
    for key in pairs(right) do
        if left[key] == nil then return false end
    end
    return true
end

function same(found, wanted)
    if not equal(found, wanted) then
        error("found " .. spell(found) .. ", wanted " .. spell(wanted), 2)
    end
end

-- The largest 64-bit integer, as the dialect holds it.
LARGEST = math.maxinteger or integer and integer.maxsigned or load("return 0x7fffffffffffffffLL")()

function raises(words, call, ...)
    local worked, message = pcall(call, ...)
    if worked or not tostring(message):gsub("(%.lua)u", "%1"):find(words, 1, true) then
        error("wanted an error with '" .. words .. "', found " .. tostring(message), 2)
    end
end
)";

std::string replaced(std::string text, std::string_view old, std::string_view fresh) {
    for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += fresh.size()) {
        text.replace(at, old.size(), fresh);
    }
    return text;
}

std::string with_language(std::string project) {
    const std::string section = R"("scripting": {)";
    const std::string language = R"("language": "luajit",)";
    return project.find(section) != std::string::npos
               ? replaced(project, section, section + language)
               : project.insert(1, section + language + "},");
}

} // namespace

std::string_view dialect() {
    const char* chosen = std::getenv("TROUPE_TEST_DIALECT");
    return chosen != nullptr ? chosen : "lua54";
}

std::string by_dialect(const char* lua54, const char* luajit, const char* luau) {
    return dialect() == "lua54" ? lua54 : dialect() == "luajit" ? luajit : luau;
}

std::string as_printed(const std::string& text) {
    return dialect() == "lua54" ? text : replaced(replaced(text, ".0\t", "\t"), ".0\n", "\n");
}

std::string Stage::for_dialect(std::string text) {
    if (dialect() == "luau") {
        text = replaced(text.ends_with(".lua") ? text + "u" : text, ".lua\"", ".luau\"");
    }
    return text;
}

std::string Stage::take_output() {
    return replaced(std::exchange(output_, {}), ".luau", ".lua");
}

std::string Stage::take_errors() {
    return replaced(std::exchange(errors_, {}), ".luau", ".lua");
}

Stage::Stage() {
    write("troupe.project.json", "{}");
}

void Stage::TearDown() {
    destroy_world();
    EXPECT_EQ(errors_, "");
}

void Stage::write(const std::string& file, const std::string& text) {
    const bool names_language = dialect() == "luajit" && file == "troupe.project.json";
    folder.write(for_dialect(file), for_dialect(names_language ? with_language(text) : text));
    std::filesystem::last_write_time(folder.path() / for_dialect(file),
                                     saved_ += std::chrono::seconds(1));
}

void Stage::add_entity(const std::string& json) {
    entities_ += (entities_.empty() ? "" : ",") + json;
}

void Stage::attach(const std::string& id, const std::string& file, const std::string& code,
                   const std::string& properties) {
    if (!code.empty()) {
        write(file, code);
    }
    add_entity(R"({"id": ")" + id + R"(", "components": {"LuaScript": {"module": "script://)" +
               file + R"(", "properties": )" + properties + "}}}");
}

troupe::World& Stage::world() {
    if (world_) {
        return *world_;
    }

    if (!folder.has("scenes/main.scene.json")) {
        write("scenes/main.scene.json", R"({"entities": [)" + entities_ + "]}");
    }

    troupe::Diagnostics diagnostics;
    std::optional<troupe::Project> project = troupe::Project::open(folder.path(), diagnostics);
    diagnostics.throw_if_errors();

    const auto keep_error = [this](const troupe::ScriptError& error) {
        last_error = error;
        last_error.trace = replaced(error.trace, ".luau", ".lua");
        errors_ += error.file.lexically_relative(folder.path()).string() + ":" +
                   std::to_string(error.line) + ": " + error.message + " [" + error.entity + "]\n";
    };

    world_ = std::make_unique<troupe::World>();
    world_->set_error_handler(
        [this](const troupe::Error& error) { errors_ += std::string(error.what()) + "\n"; });
    install_scene(*world_, std::move(*project), diagnostics);
    install_script(*world_, {.on_output = [this](std::string_view text) { output_ += text; },
                             .on_error = keep_error});

    load_start_scene(*world_, diagnostics);
    diagnostics.throw_if_errors();
    return *world_;
}

troupe::Entity Stage::entity(const std::string& id) {
    return resolve_entity(world(), id);
}

std::string Stage::start() {
    start_scripts(world());
    return take_output();
}

std::string Stage::step(int frames) {
    for (int frame = 0; frame < frames; ++frame) {
        world().step(world().clock().fixed_step());
    }
    return take_output();
}

std::string Stage::stop() {
    stop_scripts(world());
    return take_output();
}

std::string Stage::play(const std::string& code, int frames) {
    attach("me", "me.lua", code);
    start_scripts(world());
    return step(frames);
}

void Stage::check(const std::string& statements, int frames) {
    write("checks.lua", checks_module);
    EXPECT_EQ(play("require('checks') " + statements + "\nprint('done')", frames), "done\n");
}

testing::AssertionResult mentions(const std::string& text, const std::string& words) {
    if (text.find(words) == std::string::npos) {
        return testing::AssertionFailure() << "'" << words << "' is not in:\n" << text;
    }
    return testing::AssertionSuccess();
}

} // namespace lua_tests
