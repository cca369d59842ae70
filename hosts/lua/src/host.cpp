#include "host.hpp"

#include "ecs/ecs.hpp"
#include "script.hpp"

#include <new>

namespace troupe::lua {

Host::Host(const TroupeRuntime& offered)
    : runtime(offered), budget(offered), lua(lua_newstate(Budget::allocate, &budget)) {
    if (lua == nullptr) {
        throw std::bad_alloc();
    }
    *static_cast<Host**>(lua_getextraspace(lua)) = this;
}

Host::~Host() {
    last_result.reset();
    lua_close(lua);
}

int Host::on_error(lua_State* thread) {
    Host& host = of(thread);
    host.failure_ = describe_error(thread, host.chunks.paths());
    lua_settop(thread, 1);
    return 1;
}

const TroupeFailure* Host::conclude_failure(int status) {
    // Only ordinary errors pass through the message handler.
    if (status != LUA_ERRRUN) {
        failure_ = {.message = status == LUA_ERRERR ? "stack overflow" : "out of memory"};
    }
    if (budget.tripped()) {
        budget.explain(failure_);
    }
    lua_pop(lua, status == LUA_OK ? 1 : 2);

    reported_ = {failure_.place.path.c_str(), failure_.place.line, failure_.message.c_str(),
                 failure_.trace.c_str()};
    return &reported_;
}

namespace {

Host& host_of(TroupeHostState* state) {
    return *static_cast<Host*>(state);
}

TroupeHostState* open_host(const TroupeRuntime* runtime, const char**) {
    try {
        auto host = std::make_unique<Host>(*runtime);
        const TroupeFailure* failure = host->protect([lua = host->lua] {
            open_sandbox(lua);
            open_values(lua);
            open_services(lua);
        });
        return failure == nullptr ? host.release() : nullptr;
    } catch (const std::bad_alloc&) {
        return nullptr;
    }
}

const TroupeFailure* compile_file(TroupeHostState* state, const TroupeSource* source) {
    Host& host = host_of(state);
    return host.protect([&] { host.chunks.push_plain(host.lua, *source); });
}

const TroupeFailure* instantiate_script(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue* entity_id, const TroupeValue* properties,
                                        TroupeScript** result) {
    Host& host = host_of(state);
    std::unique_ptr<Script> script;

    keep_definitions(host.lua);
    const TroupeFailure* failure = host.protect([&] {
        script = std::make_unique<Script>(host);
        script->run_file(*source, *entity_id, *properties);
    });
    if (failure != nullptr) {
        undo_definitions(host.lua);
    }

    *result = failure == nullptr ? script.release() : nullptr;
    return failure;
}

const TroupeFailure* call_function(TroupeHostState* state, std::int64_t function,
                                   const TroupeValue* arguments, std::size_t count,
                                   TroupeValue* result) {
    Host& host = host_of(state);
    const bool was_answering = std::exchange(host.answering, result != nullptr);

    const TroupeFailure* failure = host.protect([&] {
        luaL_checkstack(host.lua, static_cast<int>(count) + 1, "too many arguments");
        lua_rawgeti(host.lua, LUA_REGISTRYINDEX, function);
        for (const TroupeValue& argument : std::span(arguments, count)) {
            push_value(host.lua, argument);
        }
        lua_call(host.lua, static_cast<int>(count), 1);

        if (result != nullptr) {
            Outgoing& outgoing = host.last_result.emplace(host.lua);
            *result = outgoing.convert(1);
            outgoing.keep_alive(1);
        }
    });

    host.answering = was_answering;
    return failure;
}

constexpr TroupeHost host_table{
    .abi_version = troupe_abi_version,
    .size = sizeof(TroupeHost),
    .open = open_host,
    .close = [](TroupeHostState* state) { delete &host_of(state); },
    .compile = compile_file,
    .forget =
        [](TroupeHostState* state, std::uint64_t version) {
            host_of(state).chunks.forget(host_of(state).lua, version);
        },
    .instantiate = instantiate_script,
    .call_hook =
        [](TroupeHostState*, TroupeScript* script, std::uint32_t hook,
           const TroupeValue* argument) {
            return static_cast<Script*>(script)->call(hook, argument);
        },
    .discard = [](TroupeHostState*, TroupeScript* script) { delete static_cast<Script*>(script); },
    .retain =
        [](TroupeHostState* state, std::int64_t reference) {
            host_of(state).references.retain(static_cast<int>(reference));
        },
    .release =
        [](TroupeHostState* state, std::int64_t reference) {
            host_of(state).references.release(host_of(state).lua, static_cast<int>(reference));
        },
    .call = call_function,
    .interrupt = [](TroupeHostState* state) { host_of(state).budget.interrupt(); },
};

} // namespace

} // namespace troupe::lua

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::lua::host_table;
}
