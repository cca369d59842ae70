#include "values.hpp"

#include "host.hpp"

#include <array>

namespace troupe::lua {

namespace {

constexpr const char* path_type = "troupe.Path";
constexpr const char* subscription_type = "troupe.Subscription";

/// Turns the list of names on top of the stack into a path handle.
void wrap_path(lua_State* lua) {
    lua_newuserdatauv(lua, 0, 1);
    luaL_setmetatable(lua, path_type);
    lua_insert(lua, -2);
    lua_setiuservalue(lua, -2, 1);
}

int extend_path(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TSTRING);
    lua_getiuservalue(lua, 1, 1);
    const auto length = static_cast<int>(lua_rawlen(lua, -1));

    lua_createtable(lua, length + 1, 0);
    for (int position = 1; position <= length; ++position) {
        lua_rawgeti(lua, -2, position);
        lua_rawseti(lua, -2, position);
    }
    lua_pushvalue(lua, 2);
    lua_rawseti(lua, -2, length + 1);

    wrap_path(lua);
    return 1;
}

int path_to_string(lua_State* lua) {
    lua_getiuservalue(lua, 1, 1);
    lua_pushliteral(lua, "");
    for (int position = 1; position <= static_cast<int>(lua_rawlen(lua, -2)); ++position) {
        lua_pushstring(lua, position > 1 ? "/" : "");
        lua_rawgeti(lua, -3, position);
        lua_concat(lua, 3);
    }
    return 1;
}

int paths_equal(lua_State* lua) {
    const bool both_paths = luaL_testudata(lua, 1, path_type) != nullptr &&
                            luaL_testudata(lua, 2, path_type) != nullptr;
    luaL_tolstring(lua, 1, nullptr);
    luaL_tolstring(lua, 2, nullptr);
    lua_pushboolean(lua, static_cast<int>(both_paths && lua_rawequal(lua, -1, -2) != 0));
    return 1;
}

int cancel_subscription(lua_State* lua) {
    const TroupeRuntime& runtime = Host::of(lua).runtime;
    lua_pushboolean(lua, runtime.cancel(runtime.context, lua_tointeger(lua, lua_upvalueindex(1))));
    return 1;
}

/// `cancel` is a closure, so that it works after a dot as well as after a colon.
int index_subscription(lua_State* lua) {
    if (text_at(lua, 2) != "cancel") {
        return 0;
    }

    lua_pushinteger(lua, *static_cast<std::int64_t*>(lua_touserdata(lua, 1)));
    lua_pushcclosure(lua, cancel_subscription, 1);
    return 1;
}

int call_subscription(lua_State* lua) {
    lua_getfield(lua, 1, "cancel");
    lua_call(lua, 0, 1);
    return 1;
}

void push_list(lua_State* lua, const TroupeValue& list) {
    lua_createtable(lua, static_cast<int>(list.size), 0);
    for (std::uint32_t index = 0; index < list.size; ++index) {
        push_value(lua, list.items[index]);
        lua_rawseti(lua, -2, index + 1);
    }
}

void push_map(lua_State* lua, const TroupeValue& map) {
    lua_createtable(lua, 0, static_cast<int>(map.size));
    for (std::size_t index = 0; index < map.size; ++index) {
        push_value(lua, map.items[2 * index]);
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            continue;
        }

        push_value(lua, map.items[2 * index + 1]);
        lua_rawset(lua, -3);
    }
}

} // namespace

int References::add(lua_State* lua, int index) {
    lua_pushvalue(lua, index);
    const int reference = luaL_ref(lua, LUA_REGISTRYINDEX);

    const auto slot = static_cast<std::size_t>(reference);
    if (slot >= counts_.size()) {
        counts_.resize(slot + 1);
    }
    counts_[slot] = 1;
    return reference;
}

void References::release(lua_State* lua, int reference) {
    if (--counts_[static_cast<std::size_t>(reference)] == 0 && lua_checkstack(lua, 2) != 0) {
        luaL_unref(lua, LUA_REGISTRYINDEX, reference);
    }
}

Outgoing::Storage& Outgoing::storage() {
    if (!storage_) {
        storage_ = std::make_unique<Storage>();
    }
    return *storage_;
}

void Outgoing::release() {
    Host& host = Host::of(lua_);
    for (const int reference : storage_->references) {
        host.references.release(host.lua, reference);
    }
}

void Outgoing::count_bytes(std::size_t bytes) {
    storage().bytes += bytes;
    if (storage_->bytes > troupe_max_value_bytes) {
        raise(lua_, "the arguments hold more than 64 MiB of text");
    }
}

std::span<TroupeValue> Outgoing::allocate(std::size_t count) {
    storage().items += count;
    if (storage_->items > troupe_max_value_items) {
        raise(lua_, "the arguments hold more than 1048576 values");
    }
    return storage_->blocks.emplace_back(count);
}

int Outgoing::keep_alive(int index) {
    if (lua_isnil(lua_, index)) {
        return LUA_REFNIL;
    }
    return storage().references.emplace_back(Host::of(lua_).references.add(lua_, index));
}

TroupeValue Outgoing::convert_compound(int index, int depth) {
    luaL_checkstack(lua_, 4, "converting a value");

    if (lua_istable(lua_, index)) {
        if (lua_getmetatable(lua_, index) == 0) {
            return convert_table(index, depth + 1);
        }
        lua_pop(lua_, 1);
    } else if (luaL_testudata(lua_, index, path_type) != nullptr) {
        lua_getiuservalue(lua_, index, 1);
        TroupeValue path = convert_table(lua_gettop(lua_), depth + 1);
        lua_pop(lua_, 1);
        path.kind = troupe_path;
        return path;
    } else if (const void* number = luaL_testudata(lua_, index, subscription_type)) {
        return {.kind = troupe_subscription,
                .size = 0,
                .integer = *static_cast<const std::int64_t*>(number)};
    }

    return {.kind = lua_isfunction(lua_, index) ? troupe_function : troupe_object,
            .size = Host::of(lua_).runtime.host_number,
            .integer = keep_alive(index)};
}

TroupeValue Outgoing::convert_table(int index, int depth) {
    if (depth > troupe_max_value_depth) {
        raise(lua_, "a table contains itself, or is nested more than 64 deep");
    }

    const auto length = static_cast<lua_Integer>(lua_rawlen(lua_, index));
    std::uint32_t count = 0;
    bool sequence = true;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
        const lua_Integer key = lua_isinteger(lua_, -2) != 0 ? lua_tointeger(lua_, -2) : 0;
        sequence = sequence && key >= 1 && key <= length;
        ++count;
    }

    const int top = lua_gettop(lua_);
    if (sequence && count == length) {
        const std::span<TroupeValue> items = allocate(count);
        for (std::uint32_t position = 0; position < count; ++position) {
            lua_rawgeti(lua_, index, position + 1);
            items[position] = convert(top + 1, depth);
            lua_pop(lua_, 1);
        }
        return {.kind = troupe_list, .size = count, .items = items.data()};
    }

    const std::span<TroupeValue> items = allocate(std::size_t{2} * count);
    std::uint32_t pairs = 0;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1), ++pairs) {
        items[std::size_t{2} * pairs] = convert(top + 1, depth);
        items[std::size_t{2} * pairs + 1] = convert(top + 2, depth);
    }
    return {.kind = troupe_map, .size = pairs, .items = items.data()};
}

void push_compound(lua_State* lua, const TroupeValue& value) {
    luaL_checkstack(lua, 4, "converting a value");

    switch (value.kind) {
    case troupe_list:
        push_list(lua, value);
        break;
    case troupe_map:
        push_map(lua, value);
        break;
    case troupe_path:
        push_list(lua, value);
        wrap_path(lua);
        break;
    case troupe_subscription:
        *static_cast<std::int64_t*>(lua_newuserdatauv(lua, sizeof(std::int64_t), 0)) =
            value.integer;
        luaL_setmetatable(lua, subscription_type);
        break;
    case troupe_function:
    case troupe_object:
        if (value.size == Host::of(lua).runtime.host_number) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, value.integer);
            break;
        }
        [[fallthrough]];
    default:
        lua_pushnil(lua);
    }
}

void open_values(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 4> path_methods{
        {{"__index", extend_path}, {"__tostring", path_to_string}, {"__eq", paths_equal}, {}}};
    define_metatable(lua, path_type, path_methods.data());

    static constexpr std::array<luaL_Reg, 3> subscription_methods{
        {{"__index", index_subscription}, {"__call", call_subscription}, {}}};
    define_metatable(lua, subscription_type, subscription_methods.data());
}

void push_root_path(lua_State* lua) {
    lua_newtable(lua);
    wrap_path(lua);
}

} // namespace troupe::lua
