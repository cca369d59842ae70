#pragma once

#include "lua_api.hpp"

#include <cstdint>
#include <set>

namespace troupe::lua {

struct Place {
    std::string path;
    std::uint32_t line = 0;
};

struct Failure {
    Place place;
    std::string message;
    std::string trace;
};

/// The line being executed in the innermost function that comes from a project file.
[[nodiscard]] Place innermost_place(lua_State* lua);

/// Describes the error value at index 1, from inside a message handler. `paths` are the project's
/// files, which Lua abbreviates in its messages.
[[nodiscard]] Failure describe_error(lua_State* lua, const std::set<std::string>& paths);

} // namespace troupe::lua
