#include "host.hpp"

#include "ecs/ecs.hpp"
#include "script.hpp"
#include "services.hpp"

#include <host/host_table.hpp>

#include <stdexcept>

namespace troupe::lua {

Host::Host(const TroupeRuntime& offered) : Interpreter(offered) {
    push_function(lua, on_error, "on_error");
    lua_pushvalue(lua, -1);
    error_handler_ = make_reference(lua);

    push_function(lua, run_task, "run_task");
    task_runner_ = make_reference(lua);
}

Host::~Host() {
    last_result.reset();

    // A trusted script may have finalizers, and the world is no longer there for them.
    answering = true;
    close();
}

int Host::run_task(lua_State* thread) {
    const Task& task = *static_cast<const Task*>(lua_touserdata(thread, 1));
    lua_settop(thread, 0);
    task.run(task.body);
    return 0;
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
    if (stopped()) {
        explain(failure_);
    }
    lua_pop(lua, status == LUA_OK ? 0 : 1);

    reported_ = {failure_.place.path.c_str(), failure_.place.line, failure_.message.c_str(),
                 failure_.trace.c_str()};
    return &reported_;
}

namespace {

Host& host_of(TroupeHostState* state) {
    return *static_cast<Host*>(state);
}

TroupeHostState* open_host(const TroupeRuntime* runtime, const char** problem) {
    return host::open_or_explain(problem, [&] {
        auto host = std::make_unique<Host>(*runtime);
        const TroupeFailure* failure = host->protect([lua = host->lua] {
            open_library(lua);
            open_values(lua);
            open_services(lua);
        });
        if (failure != nullptr) {
            throw std::runtime_error(failure->message);
        }
        return host.release();
    });
}

const TroupeFailure* compile_file(TroupeHostState* state, const TroupeSource* source) {
    Host& host = host_of(state);
    return host.protect([&] { host.chunks.push_plain(host.lua, *source); });
}

const TroupeFailure* instantiate_script(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue* entity_id, const TroupeValue* properties,
                                        TroupeScript** result) {
    Host& host = host_of(state);
    std::unique_ptr<Script, Script::Delete> script;

    keep_definitions(host.lua);
    const TroupeFailure* failure = host.protect([&] {
        script = Script::make(host);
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
        lua_rawgeti(host.lua, LUA_REGISTRYINDEX, static_cast<int>(function));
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

void interrupt_host(TroupeHostState* state) {
    host_of(state).interrupt();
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
    .discard = [](TroupeHostState*,
                  TroupeScript* script) { Script::Delete()(static_cast<Script*>(script)); },
    .retain =
        [](TroupeHostState* state, std::int64_t reference) {
            host_of(state).references.retain(static_cast<int>(reference));
        },
    .release =
        [](TroupeHostState* state, std::int64_t reference) {
            host_of(state).references.release(host_of(state).lua, static_cast<int>(reference));
        },
    .call = call_function,
    .interrupt = Host::sandboxed ? interrupt_host : nullptr,
};

} // namespace

} // namespace troupe::lua

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::lua::host_table;
}
