// The functions of TroupeHost.

#include "host.hpp"

namespace troupe::javascript {

namespace {

Host& host_of(TroupeHostState* state) {
    return *static_cast<Host*>(state);
}

class Script : public TroupeScript {
public:
    /// `finder` gives the hooks' receiver, and then the function for each hook or undefined.
    Script(const Host& host, Value finder)
        : TroupeScript{0}, finder_(std::move(finder)), functions_(host.runtime.hook_count) {
        find_hooks();
    }

    void call(Host& host, std::uint32_t hook, const TroupeValue* argument) {
        // A nested callback may replace the function while it runs.
        const Value function = functions_[hook];
        const Value given = argument != nullptr ? from_troupe(host, *argument) : Value();
        const JSValue lent = given;
        function.call({&lent, argument != nullptr ? 1U : 0U}, receiver_);

        // Looking the hooks up in every frame would cost more than calling them.
        if (hook != troupe_on_update && hook != troupe_on_fixed_update) {
            find_hooks();
        }
    }

private:
    void find_hooks() {
        const Value found = finder_({});
        receiver_ = found.at(0);

        hooks = 0;
        for (std::uint32_t hook = 0; hook < functions_.size(); ++hook) {
            functions_[hook] = found.at(hook + 1);
            hooks |= JS_IsObject(functions_[hook]) ? 1U << hook : 0;
        }
    }

    Value finder_;
    Value receiver_;
    std::vector<Value> functions_;
};

TroupeHostState* open_host(const TroupeRuntime* runtime, const char** problem) {
    thread_local std::string reason;
    try {
        return new Host(*runtime);
    } catch (const std::exception& error) {
        reason = std::string("QuickJS could not start: ") + error.what();
        *problem = reason.c_str();
    } catch (const Thrown&) {
        *problem = "QuickJS could not start";
    }
    return nullptr;
}

const TroupeFailure* compile_file(TroupeHostState* state, const TroupeSource* source) {
    Host& host = host_of(state);
    const TroupeSource* outer = std::exchange(host.files.candidate, source);
    const TroupeFailure* failure =
        host.protect([&] { host.library.check({host.files.open(host, *source)}); });

    host.files.candidate = outer;
    return failure;
}

/// Keeps or undoes what a top level has changed in components that were already defined. It must
/// leave the failure as it is, so it is no callback.
void settle_definitions(const Host& host, bool keep) {
    try {
        host.library.settle_definitions({JS_NewBool(host.context, keep ? 1 : 0)});
    } catch (const Thrown&) {
        JS_FreeValue(host.context, JS_GetException(host.context));
    }
}

const TroupeFailure* instantiate_script(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue* entity_id, const TroupeValue* properties,
                                        TroupeScript** result) {
    Host& host = host_of(state);
    std::unique_ptr<Script> script;

    const TroupeFailure* failure = host.protect([&] {
        settle_definitions(host, true);
        Value finder =
            host.library.instantiate({host.files.open(host, *source), from_troupe(host, *entity_id),
                                      from_troupe(host, *properties)});
        script = std::make_unique<Script>(host, std::move(finder));
    });

    if (failure != nullptr) {
        settle_definitions(host, false);
    }
    *result = failure == nullptr ? script.release() : nullptr;
    return failure;
}

const TroupeFailure* call_hook(TroupeHostState* state, TroupeScript* script, std::uint32_t hook,
                               const TroupeValue* argument) {
    Host& host = host_of(state);
    return host.protect([&] { static_cast<Script*>(script)->call(host, hook, argument); });
}

const TroupeFailure* call_function(TroupeHostState* state, std::int64_t function,
                                   const TroupeValue* arguments, std::size_t count,
                                   TroupeValue* result) {
    Host& host = host_of(state);
    const bool was_answering = std::exchange(host.answering, result != nullptr);

    const TroupeFailure* failure = host.protect([&] {
        std::vector<Value> held;
        held.reserve(count);
        for (const TroupeValue& argument : std::span(arguments, count)) {
            held.push_back(from_troupe(host, argument));
        }

        const std::vector<JSValue> lent(held.begin(), held.end());
        const Value returned = Value(host.references[function]).call(lent);
        if (result != nullptr) {
            auto outgoing = std::make_unique<Outgoing>(host);
            *result = outgoing->convert(returned);
            host.last_result = std::move(outgoing);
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
    .forget = [](TroupeHostState* state,
                 std::uint64_t version) { host_of(state).files.forget(version); },
    .instantiate = instantiate_script,
    .call_hook = call_hook,
    .discard = [](TroupeHostState*, TroupeScript* script) { delete static_cast<Script*>(script); },
    .retain = [](TroupeHostState* state,
                 std::int64_t reference) { host_of(state).references.retain(reference); },
    .release = [](TroupeHostState* state,
                  std::int64_t reference) { host_of(state).references.release(reference); },
    .call = call_function,
    .interrupt = [](TroupeHostState* state) { host_of(state).budget.interrupt(); },
};

} // namespace

} // namespace troupe::javascript

extern "C" [[gnu::visibility("default")]] const TroupeHost* troupe_host() {
    return &troupe::javascript::host_table;
}
