// Gives columns.lua the addresses of packed columns.

#include "host.hpp"

namespace troupe::lua {

namespace {

constexpr std::string_view columns_code =
#include "columns.lua.inc"
    ;
constexpr std::string_view cells_code =
#include "cells.lua.inc"
    ;

/// (loop, component, mark) gives the address of the current batch's first value, or nil.
int column_address(lua_State* lua) {
    const Host& host = Host::of(lua);
    TroupeColumn column{};
    if (host.runtime.entity_model->column(host.runtime.context, integer_at(lua, 1),
                                          static_cast<std::uint32_t>(integer_at(lua, 2)),
                                          lua_toboolean(lua, 3), &column) == 0) {
        host.raise_refusal(lua);
    }

    if (column.data == nullptr) {
        return 0;
    }
    lua_pushlightuserdata(lua, column.data);
    return 1;
}

} // namespace

void extend_ecs(lua_State* lua, int first) {
    const int last = lua_gettop(lua);
    lua_pushvalue(lua, first);
    set_function(lua, "address", column_address);
    set_function(lua, "permit", [](lua_State* thread) {
        Interpreter::of(thread).push_permit(thread);
        return 1;
    });
    push_text(lua, cells_code);
    lua_setfield(lua, -2, "cells_code");

    load_chunk(lua, columns_code, "=troupe.ecs.columns");
    for (int part = first; part <= last; ++part) {
        lua_pushvalue(lua, part);
    }
    lua_call(lua, last - first + 1, 0);
    lua_settop(lua, last);
}

} // namespace troupe::lua
