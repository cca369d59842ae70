#include "failure.hpp"

#include <charconv>
#include <optional>

namespace troupe::lua {

namespace {

constexpr int max_trace_lines = 12;
constexpr int max_levels_searched = 256;

/// Project files are loaded under the name "@path"; the host's own Lua is not.
std::optional<Place> place_of(const lua_Debug& frame) {
    if (frame.source[0] != '@' || frame.currentline <= 0) {
        return std::nullopt;
    }
    return Place{frame.source + 1, static_cast<std::uint32_t>(frame.currentline)};
}

std::string trace_of(lua_State* lua) {
    std::string trace;
    int lines = 0;

    lua_Debug frame;
    for (int level = 0; level < max_levels_searched && frame_at(lua, level, frame); ++level) {
        const std::optional<Place> place = place_of(frame);
        if (!place) {
            continue;
        }
        if (++lines > max_trace_lines) {
            return trace + "...\n";
        }

        trace += place->path + ":" + std::to_string(place->line);
        trace += frame.name != nullptr ? std::string(": in ") + frame.name + "\n" : "\n";
    }

    // A single line would only repeat the place of the error.
    return lines > 1 ? trace : "";
}

/// Removes a leading "path:line: " from the message, if it names one of `paths`.
std::optional<Place> take_place(std::string& message, const std::set<std::string>& paths) {
    constexpr std::size_t kept_tail = LUA_IDSIZE - sizeof("...");

    for (const std::string& path : paths) {
        const bool abbreviated = path.size() >= LUA_IDSIZE;
        const std::string prefix =
            (abbreviated ? "..." + path.substr(path.size() - kept_tail) : path) + ":";
        if (!message.starts_with(prefix)) {
            continue;
        }

        std::uint32_t line = 0;
        const char* end = message.data() + message.size();
        const char* rest = std::from_chars(message.data() + prefix.size(), end, line).ptr;
        if (line != 0 && std::string_view(rest, end).starts_with(": ")) {
            message = std::string(rest + 2, end);
            return Place{path, line};
        }
    }
    return std::nullopt;
}

std::string message_of(lua_State* lua) {
    if (lua_isstring(lua, 1) != 0) {
        return std::string(text_at(lua, 1));
    }
    if (luaL_callmeta(lua, 1, "__tostring") != 0 && lua_isstring(lua, -1) != 0) {
        return std::string(text_at(lua, -1));
    }

    if (lua_istable(lua, 1)) {
        lua_pushliteral(lua, "message");
        lua_rawget(lua, 1);
        if (lua_type(lua, -1) == LUA_TSTRING) {
            return std::string(text_at(lua, -1));
        }
    }
    return std::string("error raised with a ") + luaL_typename(lua, 1) + " value";
}

} // namespace

Place innermost_place(lua_State* lua) {
    lua_Debug frame;
    for (int level = 0; level < max_levels_searched && frame_at(lua, level, frame); ++level) {
        if (std::optional<Place> place = place_of(frame)) {
            return *place;
        }
    }
    return {};
}

Failure describe_error(lua_State* lua, const std::set<std::string>& paths) {
    Failure failure{innermost_place(lua), message_of(lua), trace_of(lua)};

    // An error that left a coroutine has a place for each one it passed. The last is its origin.
    while (std::optional<Place> place = take_place(failure.message, paths)) {
        failure.place = *place;
    }
    return failure;
}

} // namespace troupe::lua
