#include "interpreter.hpp"

#include <platform/libraries.hpp>

#include <new>
#include <stdexcept>

namespace troupe::lua {

namespace {

/// Every Lua exports the same names. If the program has exported another's, LuaJIT calls those.
void expect_no_other_lua() {
    if (platform::module_of(&lua_gettop).base != platform::module_of(&luaJIT_setmode).base) {
        throw std::runtime_error("this program exports the functions of another Lua, which would "
                                 "take the place of LuaJIT's; link that one statically");
    }
}

} // namespace

Interpreter::Interpreter(const TroupeRuntime& offered) : runtime(offered) {
    expect_no_other_lua();
    lua = luaL_newstate();
    if (lua == nullptr) {
        throw std::bad_alloc();
    }

    lua_pushlightuserdata(lua, this);
    lua_rawseti(lua, LUA_REGISTRYINDEX, own_key);
}

void Interpreter::push_permit(lua_State* thread) {
    if (permit_ == LUA_NOREF) {
        lua_createtable(thread, 1, 0);
        lua_pushboolean(thread, 1);
        lua_rawseti(thread, -2, 1);
        permit_ = make_reference(thread);
    }
    lua_rawgeti(thread, LUA_REGISTRYINDEX, permit_);
}

void Interpreter::revoke(int permit) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, permit);
    lua_pushboolean(lua, 0);
    lua_rawseti(lua, -2, 1);
    lua_pop(lua, 1);
    drop_reference(lua, permit);
}

} // namespace troupe::lua
