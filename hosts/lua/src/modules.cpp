#include "modules.hpp"

#include "host.hpp"

#include <algorithm>

namespace troupe::lua {

namespace {

/// The registry's table of built-in modules, by name.
constexpr const char* modules_key = "troupe.modules";

/// Where "./a" or "../a" leads from the calling file.
std::string relative_stem(lua_State* lua, const std::string& name) {
    std::string folder = innermost_place(lua).path;
    const auto leave = [&] {
        if (folder.empty()) {
            raise(lua, "module '" + name + "' lies outside the project");
        }
        const std::size_t slash = folder.rfind('/');
        folder.resize(slash == std::string::npos ? 0 : slash);
    };
    leave();

    std::string_view rest = name;
    for (; rest.starts_with("./") || rest.starts_with("../");
         rest.remove_prefix(rest.find('/') + 1)) {
        if (rest.starts_with("../")) {
            leave();
        }
    }
    return (folder.empty() ? "" : folder + "/") + std::string(rest);
}

/// The paths at which a module may be, less their endings.
std::vector<std::string> stems_of(lua_State* lua, const std::string& name) {
    std::vector<std::string> stems;
    if (has_relative_modules && (name.starts_with("./") || name.starts_with("../"))) {
        stems = {relative_stem(lua, name)};
    } else {
        std::string path = name;
        std::replace(path.begin(), path.end(), '.', '/');
        stems = {"scripts/" + path, path};
    }

    const std::string steps = "/" + stems.back() + "/";
    using namespace std::string_view_literals;
    for (const std::string_view bad : {"//"sv, "/./"sv, "/../"sv, "\0"sv}) {
        if (steps.find(bad) != std::string::npos) {
            raise(lua, "'" + name + "' is not a module name: write a.b for scripts/a/b" +
                           module_endings.front());
        }
    }
    return stems;
}

} // namespace

void add_built_in_module(lua_State* lua, const std::string& name) {
    push_subtable(lua, LUA_REGISTRYINDEX, modules_key);
    lua_pushvalue(lua, -2);
    lua_setfield(lua, -2, name.c_str());
    lua_pop(lua, 1);
}

int require_module(lua_State* lua) {
    Host& host = Host::of(lua);
    const std::string name(check_text(lua, 1));

    lua_getfield(lua, LUA_REGISTRYINDEX, modules_key);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, -2);
    if (keep_unless_nil(lua)) {
        return 1;
    }

    const std::vector<std::string> stems = stems_of(lua, name);
    for (const std::string& stem : stems) {
        for (const char* ending : module_endings) {
            const TroupeSource* source = nullptr;
            const std::string path = stem + ending;
            if (host.runtime.read_module(host.runtime.context, path.c_str(), &source) == 0) {
                host.raise_refusal(lua);
            }
            if (source != nullptr) {
                host.chunks.push_module(lua, *source, name);
                return 1;
            }
        }
    }

    if (push_installed_module(lua, name.c_str())) {
        return 1;
    }

    const std::string ending = module_endings.front();
    raise(lua, "module '" + name + "' not found: it is not built in, and the project has " +
                   (stems.size() == 1 ? "no " : "neither " + stems.front() + ending + " nor ") +
                   stems.back() + ending);
}

} // namespace troupe::lua
