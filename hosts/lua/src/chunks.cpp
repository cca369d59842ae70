#include "chunks.hpp"

#include "host.hpp"

namespace troupe::lua {

namespace {

/// A first line that starts with '#' is for the shell.
std::string code_of(const TroupeSource& source) {
    const std::string text(source.text, source.size);
    return text.starts_with('#') ? "--" + text : text;
}

/// The code, with each of `locals` set from the properties as soon as it is declared. No line
/// moves.
std::string override_locals(std::string_view code, std::span<const FileLocal> locals) {
    std::string result;
    std::size_t copied = 0;
    for (const FileLocal& local : locals) {
        result += code.substr(copied, local.statement_end - copied);
        copied = local.statement_end;

        // The empty block ends the statement, whether a bracket or a semicolon comes next.
        result += " " + local.target + " = _PROPERTIES." + local.name + " do end ";
    }
    return result += code.substr(copied);
}

/// Tells Troupe that a module's top level is running, for as long as it lives.
class ModuleRun {
public:
    ModuleRun(lua_State* lua, const TroupeSource& source, bool& loading)
        : runtime_(Host::of(lua).runtime), loading_(loading) {
        if (runtime_.begin_module(runtime_.context, &source) == 0) {
            Host::of(lua).raise_refusal(lua);
        }
        loading_ = true;
    }

    ModuleRun(const ModuleRun&) = delete;
    ModuleRun& operator=(const ModuleRun&) = delete;

    ~ModuleRun() {
        loading_ = false;
        runtime_.end_module(runtime_.context, succeeded ? 1 : 0);
    }

    bool succeeded = false;

private:
    const TroupeRuntime& runtime_;
    bool& loading_;
};

} // namespace

void Chunks::load(lua_State* lua, const TroupeSource& source, std::string_view text) {
    paths_.emplace(source.path);
    load_chunk(lua, text, (std::string("@") + source.path).c_str());
}

void Chunks::push_plain(lua_State* lua, const TroupeSource& source) {
    load(lua, source, code_of(source));
}

void Chunks::push_script(lua_State* lua, const TroupeSource& source, int properties) {
    Compiled& compiled = versions_[source.version];
    if (!compiled.scanned) {
        // Compiling it as written gives true messages, and proves that it stays in the template.
        push_plain(lua, source);
        lua_pop(lua, 1);
        compiled.locals = find_file_locals(code_of(source));
        compiled.scanned = true;
    }

    std::vector<FileLocal> overridden;
    std::string key;
    for (const FileLocal& local : compiled.locals) {
        lua_getfield(lua, properties, local.name.c_str());
        if (!lua_isnil(lua, -1)) {
            overridden.push_back(local);
            key += local.name + " ";
        }
        lua_pop(lua, 1);
    }

    if (!compiled.scripts.contains(key)) {
        load(lua, source, script_template(override_locals(code_of(source), overridden)));
        compiled.scripts.emplace(key, make_reference(lua));
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, compiled.scripts.at(key));
}

bool Chunks::push_loaded_module(lua_State* lua, const TroupeSource& source) const {
    const auto found = versions_.find(source.version);
    if (found == versions_.end() || found->second.module == LUA_NOREF) {
        return false;
    }

    lua_rawgeti(lua, LUA_REGISTRYINDEX, found->second.module);
    return true;
}

void Chunks::push_module(lua_State* lua, const TroupeSource& source, std::string_view name) {
    if (push_loaded_module(lua, source)) {
        return;
    }

    Compiled& compiled = versions_[source.version];
    if (compiled.loading) {
        raise(lua,
              "module '" + std::string(name) + "' requires itself, directly or through others");
    }

    ModuleRun run(lua, source, compiled.loading);
    push_plain(lua, source);
    push_text(lua, name);
    lua_call(lua, 1, 1);
    if (lua_isnil(lua, -1)) {
        lua_pop(lua, 1);
        lua_pushboolean(lua, 1);
    }
    offer_module(lua, source, -1);
    run.succeeded = true;
}

void Chunks::offer_module(lua_State* lua, const TroupeSource& source, int index) {
    Compiled& compiled = versions_[source.version];
    if (compiled.module == LUA_NOREF) {
        lua_pushvalue(lua, index);
        compiled.module = make_reference(lua);
    }
}

void Chunks::forget(lua_State* lua, std::uint64_t version) {
    const auto forgotten = versions_.extract(version);
    if (forgotten.empty()) {
        return;
    }

    for (const auto& [key, script] : forgotten.mapped().scripts) {
        drop_reference(lua, script);
    }
    drop_reference(lua, forgotten.mapped().module);
}

} // namespace troupe::lua
