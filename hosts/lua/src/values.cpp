#include "values.hpp"

#include "host.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace troupe::lua {

namespace {

constexpr const char* path_type = "troupe.Path";
constexpr const char* subscription_type = "troupe.Subscription";
constexpr std::size_t max_path_bytes = std::size_t{1} << 20U;

// A path handle is a userdata that holds its names, each after its length.

using NameLength = std::uint32_t;

std::string_view bytes_of_path(lua_State* lua, int index) {
    return {static_cast<const char*>(lua_touserdata(lua, index)), raw_length(lua, index)};
}

std::vector<std::string_view> names_in_path(lua_State* lua, int index) {
    std::vector<std::string_view> names;
    for (std::string_view rest = bytes_of_path(lua, index); !rest.empty();) {
        NameLength length = 0;
        std::memcpy(&length, rest.data(), sizeof(length));
        names.push_back(rest.substr(sizeof(length), length));
        rest.remove_prefix(sizeof(length) + length);
    }
    return names;
}

void append_name(std::string& bytes, std::string_view name) {
    const auto length = static_cast<NameLength>(name.size());
    bytes.append(reinterpret_cast<const char*>(&length), sizeof(length)).append(name);
}

void push_path(lua_State* lua, std::string_view bytes) {
    bytes.copy(static_cast<char*>(push_typed_userdata(lua, path_type, bytes.size())), bytes.size());
}

int extend_path(lua_State* lua) {
    luaL_checktype(lua, 2, LUA_TSTRING);
    if (raw_length(lua, 1) + raw_length(lua, 2) > max_path_bytes) {
        raise(lua, "a path handle cannot hold more than 1 MiB of names");
    }

    std::string bytes(bytes_of_path(lua, 1));
    append_name(bytes, text_at(lua, 2));
    push_path(lua, bytes);
    return 1;
}

std::string text_of_path(lua_State* lua, int index) {
    std::string text;
    const char* separator = "";
    for (const std::string_view name : names_in_path(lua, index)) {
        text.append(std::exchange(separator, "/")).append(name);
    }
    return text;
}

int path_to_string(lua_State* lua) {
    push_text(lua, text_of_path(lua, 1));
    return 1;
}

int paths_equal(lua_State* lua) {
    const bool equal = has_type(lua, 1, path_type) && has_type(lua, 2, path_type) &&
                       text_of_path(lua, 1) == text_of_path(lua, 2);
    lua_pushboolean(lua, static_cast<int>(equal));
    return 1;
}

int cancel_subscription(lua_State* lua) {
    const TroupeRuntime& runtime = Host::of(lua).runtime;
    lua_pushboolean(lua, runtime.cancel(runtime.context, integer_at(lua, lua_upvalueindex(1))));
    return 1;
}

/// `cancel` is a closure, so that it works after a dot as well as after a colon.
int index_subscription(lua_State* lua) {
    if (text_at(lua, 2) != "cancel") {
        return 0;
    }

    push_integer(lua, *static_cast<std::int64_t*>(lua_touserdata(lua, 1)));
    push_function(lua, cancel_subscription, "cancel", 1);
    return 1;
}

int call_subscription(lua_State* lua) {
    lua_getfield(lua, 1, "cancel");
    lua_call(lua, 0, 1);
    return 1;
}

bool is_position(lua_State* lua, int index, std::int64_t length) {
    const TroupeValue key =
        lua_type(lua, index) == LUA_TNUMBER ? number_at(lua, index) : TroupeValue{};
    return key.kind == troupe_integer && key.integer >= 1 && key.integer <= length;
}

void push_list(lua_State* lua, const TroupeValue& list) {
    lua_createtable(lua, static_cast<int>(list.size), 0);
    for (std::uint32_t index = 0; index < list.size; ++index) {
        push_value(lua, list.items[index]);
        lua_rawseti(lua, -2, static_cast<int>(index) + 1);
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
    const int reference = make_reference(lua);

    const auto slot = static_cast<std::size_t>(reference);
    if (slot >= counts_.size()) {
        counts_.resize(slot + 1);
    }
    counts_[slot] = 1;
    return reference;
}

void References::release(lua_State* lua, int reference) {
    if (--counts_[static_cast<std::size_t>(reference)] == 0 && lua_checkstack(lua, 2) != 0) {
        drop_reference(lua, reference);
    }
}

Outgoing::Storage& Outgoing::storage() {
    if (!storage_) {
        storage_ = std::make_unique_for_overwrite<Storage>();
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
    const std::size_t first = std::exchange(storage().items, storage().items + count);
    if (storage_->items > troupe_max_value_items) {
        raise(lua_, "the arguments hold more than 1048576 values");
    }

    if (storage_->items <= storage_->first_block.size()) {
        return std::span(storage_->first_block).subspan(first, count);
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
    } else if (has_type(lua_, index, path_type)) {
        return convert_path(index);
    } else if (has_type(lua_, index, subscription_type)) {
        return {.kind = troupe_subscription,
                .size = 0,
                .integer = *static_cast<const std::int64_t*>(lua_touserdata(lua_, index))};
    } else if (const std::optional<std::int64_t> integer = wide_integer_at(lua_, index)) {
        return {.kind = troupe_integer, .size = 0, .integer = *integer};
    } else if (const std::span<const float> vector = vector_at(lua_, index); !vector.empty()) {
        return convert_each(troupe_list, vector, [](float number) {
            return TroupeValue{.kind = troupe_number, .size = 0, .number = number};
        });
    }

    return {.kind = lua_isfunction(lua_, index) ? troupe_function : troupe_object,
            .size = Host::of(lua_).runtime.host_number,
            .integer = keep_alive(index)};
}

template <class Range, class Convert>
TroupeValue Outgoing::convert_each(TroupeKind kind, const Range& range, Convert convert_one) {
    const std::span<TroupeValue> items = allocate(range.size());
    std::transform(range.begin(), range.end(), items.begin(), convert_one);
    return {.kind = kind, .size = static_cast<std::uint32_t>(items.size()), .items = items.data()};
}

TroupeValue Outgoing::convert_path(int index) {
    count_bytes(raw_length(lua_, index));
    return convert_each(troupe_path, names_in_path(lua_, index), borrow_text);
}

TroupeValue Outgoing::convert_table(int index, int depth) {
    if (depth > troupe_max_value_depth) {
        raise(lua_, "a table contains itself, or is nested more than 64 deep");
    }

    const auto length = static_cast<std::int64_t>(raw_length(lua_, index));
    std::uint32_t count = 0;
    bool sequence = true;
    for (lua_pushnil(lua_); lua_next(lua_, index) != 0; lua_pop(lua_, 1)) {
        sequence = sequence && is_position(lua_, -2, length);
        ++count;
    }

    const int top = lua_gettop(lua_);
    if (sequence && count == length) {
        const std::span<TroupeValue> items = allocate(count);
        for (std::uint32_t position = 0; position < count; ++position) {
            lua_rawgeti(lua_, index, static_cast<int>(position) + 1);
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
    case troupe_path: {
        std::string bytes;
        for (const TroupeValue& name : std::span(value.items, value.size)) {
            append_name(bytes, {name.text, name.size});
        }
        push_path(lua, bytes);
        break;
    }
    case troupe_subscription:
        *static_cast<std::int64_t*>(
            push_typed_userdata(lua, subscription_type, sizeof(std::int64_t))) = value.integer;
        break;
    case troupe_function:
    case troupe_object:
        if (value.size == Host::of(lua).runtime.host_number) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, static_cast<int>(value.integer));
            break;
        }
        [[fallthrough]];
    default:
        lua_pushnil(lua);
    }
}

void open_values(lua_State* lua) {
    static constexpr std::array<luaL_Reg, 3> path_methods{
        {{"__index", extend_path}, {"__tostring", path_to_string}, {"__eq", paths_equal}}};
    define_metatable(lua, path_type, path_methods);

    static constexpr std::array<luaL_Reg, 2> subscription_methods{
        {{"__index", index_subscription}, {"__call", call_subscription}}};
    define_metatable(lua, subscription_type, subscription_methods);
}

void push_root_path(lua_State* lua) {
    push_path(lua, "");
}

} // namespace troupe::lua
