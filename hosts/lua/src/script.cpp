#include "script.hpp"

#include <algorithm>

namespace troupe::lua {

namespace {

constexpr std::array<const char*, troupe_lifecycle_hook_count> pascal_case_hooks{
    "OnCreate", "OnEnable", "Start", "FixedUpdate", "Update", "OnDisable", "OnDestroy"};

/// OnTriggerEnter, for on_trigger_enter.
std::string pascal_case_of(std::uint32_t hook, std::string_view snake_case) {
    if (hook < pascal_case_hooks.size()) {
        return pascal_case_hooks[hook];
    }

    std::string name;
    char previous = '_';
    for (const char letter : snake_case) {
        const bool capital = std::exchange(previous, letter) == '_' && letter >= 'a';
        name.append(letter == '_' ? 0 : 1,
                    capital ? static_cast<char>(letter - 'a' + 'A') : letter);
    }
    return name;
}

/// Makes the table at `index` inherit from the value on top of the stack, which is popped.
void inherit(lua_State* lua, int index) {
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
    lua_setmetatable(lua, index);
}

} // namespace

std::unique_ptr<Script, Script::Delete> Script::make(Host& host) {
    return std::unique_ptr<Script, Delete>(
        std::pmr::polymorphic_allocator<>(&host.script_memory).new_object<Script>(host));
}

void Script::Delete::operator()(Script* script) const {
    std::pmr::polymorphic_allocator<>(&script->host_.script_memory).delete_object(script);
}

Script::Script(Host& host) : TroupeScript{0}, host_(host) {
    functions_.fill(LUA_NOREF);
}

Script::~Script() {
    std::ranges::replace(host_.latest_scripts, this, nullptr);
    if (lua_checkstack(host_.lua, 2) == 0) {
        return;
    }

    for (const int reference : functions_) {
        drop_reference(host_.lua, reference);
    }
    for (const int reference : {self_, environment_, returned_}) {
        drop_reference(host_.lua, reference);
    }
}

/// Pops a value into the registry.
void Script::hold(int& reference) const {
    drop_reference(host_.lua, std::exchange(reference, LUA_NOREF));
    reference = make_reference(host_.lua);
}

void Script::run_file(const TroupeSource& source, const TroupeValue& entity_id,
                      const TroupeValue& properties) {
    lua_State* lua = host_.lua;

    push_value(lua, properties);
    const int self = lua_gettop(lua);
    host_.chunks.push_script(lua, source, self);
    const int file = lua_gettop(lua);

    push_value(lua, entity_id);
    lua_setfield(lua, self, "entity_id");
    lua_pushvalue(lua, self);
    hold(self_);

    lua_createtable(lua, 0, 4);
    const int environment = lua_gettop(lua);
    lua_pushvalue(lua, self);
    lua_setfield(lua, environment, "self");
    lua_pushvalue(lua, environment);
    lua_setfield(lua, environment, "_G");
    push_globals(lua);
    inherit(lua, environment);
    lua_pushvalue(lua, environment);
    hold(environment_);

    // A script with no owner is also a module, and `require` gives the same table to the others.
    const bool global = entity_id.kind == troupe_nil;
    if (!global || !host_.chunks.push_loaded_module(lua, source) || !lua_istable(lua, -1)) {
        lua_pushvalue(lua, file);
        instantiate_template(lua, environment, self);
        lua_call(lua, 0, 1);
    }

    if (lua_istable(lua, -1)) {
        if (global) {
            host_.chunks.offer_module(lua, source, -1);
        }
        if (lua_rawequal(lua, -1, self) == 0) {
            lua_pushvalue(lua, -1);
            inherit(lua, self);
        }
        hold(returned_);
    }

    apply_schema();
    find_hooks();
    announce();
}

/// Closures lie far apart, and a miss costs more than a short hook. Scripts are updated in the
/// order in which they were made, so each has one that was made a little earlier prefetch its
/// closure.
void Script::announce() {
    const int function = functions_[troupe_on_update] != LUA_NOREF
                             ? functions_[troupe_on_update]
                             : functions_[troupe_on_fixed_update];
    if (function == LUA_NOREF) {
        return;
    }

    auto& latest = host_.latest_scripts;
    if (latest.front() != nullptr) {
        lua_rawgeti(host_.lua, LUA_REGISTRYINDEX, function);
        latest.front()->upcoming_ = lua_topointer(host_.lua, -1);
        lua_pop(host_.lua, 1);
    }
    std::shift_left(latest.begin(), latest.end(), 1);
    latest.back() = this;
}

void Script::apply_schema() {
    lua_State* lua = host_.lua;
    if (!push_member("property_schema") && !push_global("property_schema")) {
        return;
    }

    Outgoing outgoing(lua);
    const TroupeValue schema = outgoing.convert(lua_gettop(lua));
    TroupeValue properties{};
    if (host_.runtime.apply_schema(host_.runtime.context, &schema, &properties) == 0) {
        host_.raise_refusal(lua);
    }

    lua_rawgeti(lua, LUA_REGISTRYINDEX, self_);
    for (std::size_t index = 0; index < properties.size; ++index) {
        push_value(lua, properties.items[2 * index]);
        push_value(lua, properties.items[2 * index + 1]);
        lua_rawset(lua, -3);
    }
}

/// Pushes a member of the returned table, inherited ones included, unless it is nil.
bool Script::push_member(const char* name) const {
    if (returned_ == LUA_NOREF) {
        return false;
    }

    lua_rawgeti(host_.lua, LUA_REGISTRYINDEX, returned_);
    lua_getfield(host_.lua, -1, name);
    lua_remove(host_.lua, -2);
    return keep_unless_nil(host_.lua);
}

/// Pushes a global that this instance itself has set, unless it is nil.
bool Script::push_global(const char* name) const {
    lua_rawgeti(host_.lua, LUA_REGISTRYINDEX, environment_);
    lua_pushstring(host_.lua, name);
    lua_rawget(host_.lua, -2);
    lua_remove(host_.lua, -2);
    return keep_unless_nil(host_.lua);
}

void Script::find_hooks() {
    lua_State* lua = host_.lua;
    hooks = 0;
    methods_ = 0;

    for (std::uint32_t hook = 0; hook < host_.runtime.hook_count; ++hook) {
        const char* snake_case = host_.runtime.hooks[hook].name;
        const std::string pascal_case = pascal_case_of(hook, snake_case);
        const bool method = push_member(snake_case);
        if (!method && !push_member(pascal_case.c_str()) && !push_global(snake_case)) {
            continue;
        }

        if (!lua_isfunction(lua, -1)) {
            raise(lua, std::string("the hook ") + snake_case + " is a " + luaL_typename(lua, -1) +
                           ", not a function");
        }

        hooks |= 1U << hook;
        methods_ |= method || declares_self(lua) ? 1U << hook : 0;
        hold(functions_[hook]);
    }
}

/// Looking a hook up by name in every frame would cost as much as calling it, so changes to the
/// hooks are noticed only after the rare ones.
const TroupeFailure* Script::call_and_look_again(std::uint32_t hook, const TroupeValue* argument) {
    return host_.protect([&] {
        const int count = push_hook(hook);
        if (argument != nullptr) {
            push_value(host_.lua, *argument);
        }
        lua_call(host_.lua, count + (argument != nullptr ? 1 : 0), 0);
        find_hooks();
    });
}

} // namespace troupe::lua
