#pragma once

#include "file_locals.hpp"
#include "lua_api.hpp"

#include <troupe/script/abi.h>

#include <map>
#include <set>

namespace troupe::lua {

/// What has been compiled from each version of each file. Every function here may raise.
class Chunks {
public:
    /// Pushes the file as an ordinary chunk, whose environment is the shared globals.
    void push_plain(lua_State* lua, const TroupeSource& source);

    /// Pushes the file for `instantiate_template`, with the properties in the table at `properties`
    /// overriding its locals. All instances share its bytecode.
    void push_script(lua_State* lua, const TroupeSource& source, int properties);

    /// Pushes what the file returns as a module, running it the first time.
    void push_module(lua_State* lua, const TroupeSource& source, std::string_view name);

    /// Makes the value at `index` what `require` gives for the file, unless it has run already.
    void offer_module(lua_State* lua, const TroupeSource& source, int index);

    [[nodiscard]] bool push_loaded_module(lua_State* lua, const TroupeSource& source) const;

    void forget(lua_State* lua, std::uint64_t version);

    [[nodiscard]] const std::set<std::string>& paths() const { return paths_; }

private:
    struct Compiled {
        bool scanned = false;
        std::vector<FileLocal> locals;
        std::map<std::string, int> scripts; ///< By the names of the locals that are overridden.
        int module = LUA_NOREF;
        bool loading = false;
    };

    void load(lua_State* lua, const TroupeSource& source, std::string_view text);

    std::map<std::uint64_t, Compiled> versions_;
    std::set<std::string> paths_;
};

} // namespace troupe::lua
