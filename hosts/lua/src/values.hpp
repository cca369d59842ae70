// Lua values to and from the values of the ABI.
#pragma once

#include "lua_api.hpp"

#include <troupe/script/abi_value.h>

#include <array>
#include <memory>
#include <span>
#include <vector>

namespace troupe::lua {

/// Lua values that Troupe holds, kept in the registry and counted.
class References {
public:
    /// With a count of one.
    [[nodiscard]] int add(lua_State* lua, int index);
    void retain(int reference) { ++counts_[static_cast<std::size_t>(reference)]; }
    void release(lua_State* lua, int reference);

private:
    std::vector<std::uint32_t> counts_;
};

[[nodiscard]] inline TroupeValue borrow_text(std::string_view text) {
    const auto size = static_cast<std::uint32_t>(text.size());
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    return {.kind = troupe_string, .size = size, .text = text.data()};
}

/// Converts the arguments of one call, and owns what they point to. Plain tables are copied; a
/// function, or anything with a metatable, goes by reference.
class Outgoing {
public:
    explicit Outgoing(lua_State* lua) : lua_(lua) {}
    Outgoing(const Outgoing&) = delete;
    Outgoing& operator=(const Outgoing&) = delete;

    ~Outgoing() {
        if (storage_) {
            release();
        }
    }

    /// `index` must be absolute.
    TroupeValue convert(int index, int depth = 0) {
        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            return {};
        case LUA_TBOOLEAN:
            return {.kind = troupe_boolean, .size = 0, .integer = lua_toboolean(lua_, index)};
        case LUA_TNUMBER:
            return number_at(lua_, index);
        case LUA_TSTRING: {
            const std::string_view text = text_at(lua_, index);
            if (depth > 0 || text.size() > troupe_max_value_bytes) {
                count_bytes(text.size());
            }
            return borrow_text(text);
        }
        default:
            return convert_compound(index, depth);
        }
    }

    /// Copies a table's own fields, whatever its metatable. It needs four free slots of the stack.
    TroupeValue convert_table(int index, int depth);

    /// Anchors a value that will leave the stack while what was converted from it is in use.
    int keep_alive(int index);

    [[nodiscard]] std::span<TroupeValue> allocate(std::size_t count);

private:
    struct Storage {
        std::array<TroupeValue, 56> first_block;
        std::vector<std::vector<TroupeValue>> blocks;
        std::vector<int> references;
        std::size_t items = 0;
        std::size_t bytes = 0;
    };

    TroupeValue convert_compound(int index, int depth);
    TroupeValue convert_path(int index);

    template <class Range, class Convert>
    TroupeValue convert_each(TroupeKind kind, const Range& range, Convert convert_one);

    Storage& storage();
    void count_bytes(std::size_t bytes);
    void release();

    lua_State* lua_;
    std::unique_ptr<Storage> storage_;
};

void push_compound(lua_State* lua, const TroupeValue& value);

inline void push_value(lua_State* lua, const TroupeValue& value) {
    switch (value.kind) {
    case troupe_boolean:
        lua_pushboolean(lua, static_cast<int>(value.integer));
        break;
    case troupe_integer:
        push_integer(lua, value.integer);
        break;
    case troupe_number:
        lua_pushnumber(lua, value.number);
        break;
    case troupe_string:
        lua_pushlstring(lua, value.text, value.size);
        break;
    default:
        push_compound(lua, value);
    }
}

/// Defines the metatables of path handles and subscriptions.
void open_values(lua_State* lua);

/// Pushes `Game.scene`, the path handle with no names yet.
void push_root_path(lua_State* lua);

} // namespace troupe::lua
