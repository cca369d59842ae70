#pragma once

#include "host.hpp"

#include <array>

namespace troupe::lua {

/// One instance of a file: its environment, its `self`, and its hooks in whichever shape.
class Script : public TroupeScript {
public:
    struct Delete {
        void operator()(Script* script) const;
    };

    /// Scripts lie side by side, so that a pass over them all reads memory in order.
    [[nodiscard]] static std::unique_ptr<Script, Delete> make(Host& host);

    explicit Script(Host& host);
    Script(const Script&) = delete;
    Script& operator=(const Script&) = delete;
    ~Script();

    /// Runs the top level. Raises Lua errors.
    void run_file(const TroupeSource& source, const TroupeValue& entity_id,
                  const TroupeValue& properties);

    const TroupeFailure* call(std::uint32_t hook, const TroupeValue* argument) {
        if (hook != troupe_on_update && hook != troupe_on_fixed_update) {
            return call_and_look_again(hook, argument);
        }

        __builtin_prefetch(upcoming_);
        return host_.protected_call([&] {
            const int count = push_hook(hook);
            lua_pushnumber(host_.lua, argument->number);
            return count + 1;
        });
    }

private:
    /// Returns how many arguments it pushed after the function.
    [[nodiscard]] int push_hook(std::uint32_t hook) const {
        lua_rawgeti(host_.lua, LUA_REGISTRYINDEX, functions_[hook]);
        if ((methods_ & (1U << hook)) == 0) {
            return 0;
        }

        lua_rawgeti(host_.lua, LUA_REGISTRYINDEX, self_);
        return 1;
    }

    const TroupeFailure* call_and_look_again(std::uint32_t hook, const TroupeValue* argument);
    void apply_schema();
    void find_hooks();
    void announce();
    bool push_member(const char* name) const;
    bool push_global(const char* name) const;
    void hold(int& reference) const;

    std::uint32_t methods_ = 0; ///< The hooks that take `self`.
    Host& host_;
    const void* upcoming_ = nullptr; ///< See `announce`. It may dangle, and is never read through.
    int self_ = LUA_NOREF;
    std::array<int, troupe_max_hooks> functions_{};
    int environment_ = LUA_NOREF;
    int returned_ = LUA_NOREF;
};

} // namespace troupe::lua
