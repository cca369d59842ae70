// The TroupeHost of either language.

#include "builder.hpp"

#include <host/host_table.hpp>

#include <memory>
#include <mutex>

struct TroupeHostState {};

namespace troupe::managed {

namespace {

/// A script's class, with its hooks looked up.
struct ScriptClass {
    ScriptClass(const Connection& connection, std::span<const TroupeValue> found)
        : handle(connection, found[0]), hooks(static_cast<std::uint32_t>(found[1].integer)) {}

    Handle handle;
    std::uint32_t hooks;
};

/// Loaded code. It is let go with its last instance, once its files' versions are forgotten.
struct Program {
    Program(const Connection& connection, const TroupeValue& loaded) : handle(connection, loaded) {}

    Handle handle;
    std::map<std::string, ScriptClass, std::less<>> classes; ///< By path.
};

struct Instance : TroupeScript {
    Instance(std::shared_ptr<Program> loaded, const ScriptClass& type, const Connection& connection,
             const TroupeValue& made)
        : TroupeScript{type.hooks}, program(std::move(loaded)), handle(connection, made) {}

    std::shared_ptr<Program> program;
    Handle handle;
};

class ManagedHost : public TroupeHostState {
public:
    ManagedHost(const Language& language, const TroupeRuntime& runtime)
        : connection{language, language.machine(), runtime} {}

    static ManagedHost& of(TroupeHostState* state) { return *static_cast<ManagedHost*>(state); }

    template <class Work>
    const TroupeFailure* attempt(const Work& work) noexcept {
        try {
            work();
            return nullptr;
        } catch (ScriptFailure& error) {
            return failure.report(std::move(error.failure));
        } catch (const std::exception& error) {
            return failure.report({.message = error.what()});
        }
    }

    void check(const TroupeSource& source) {
        const BuiltScript built = builder_.build(source);

        // Later on it may be a file of helpers that was saved, and `instantiate` looks at the rest.
        if (!playing_) {
            std::shared_ptr<Program>& program = unplayed_[built.key];
            program = program ? program : load(built);
            find_class(*program, source);
        }
    }

    Instance* instantiate(const TroupeSource& source, const TroupeValue& properties) {
        playing_ = true;
        std::shared_ptr<Program> program = program_of(source);
        const ScriptClass& type = find_class(*program, source);

        const TroupeValue made =
            connection.ask(Request::instantiate, {type.handle.value(), properties});
        return new Instance(std::move(program), type, connection, made);
    }

    void forget(std::uint64_t version) {
        programs_.erase(version);
        refusals_.erase(version);
        unplayed_.clear();
        builder_.forget_files();
    }

    void call(std::int64_t function, std::span<const TroupeValue> arguments, TroupeValue* result) {
        const TroupeValue answer =
            connection.ask(Request::call, {host::integer_value(function),
                                           host::items_value(troupe_list, arguments),
                                           host::boolean_value(result != nullptr)});
        if (result != nullptr) {
            *result = last_result_.emplace().copy(answer);
        }
    }

    const Connection connection;
    host::FailureSlot failure;

private:
    std::shared_ptr<Program> load(const BuiltScript& built) {
        const Build& sdk = builder_.sdk();
        return std::make_shared<Program>(
            connection,
            connection.ask(Request::load, {host::text_value(sdk.key), host::text_value(sdk.image),
                                           host::text_value(built.image)}));
    }

    std::shared_ptr<Program> program_of(const TroupeSource& source) {
        if (const auto known = programs_.find(source.version); known != programs_.end()) {
            return known->second;
        }
        if (const auto known = refusals_.find(source.version); known != refusals_.end()) {
            throw ScriptFailure{known->second};
        }

        try {
            const BuiltScript built = builder_.build(source);
            const auto checked = unplayed_.extract(built.key);
            std::shared_ptr<Program> program = checked ? checked.mapped() : load(built);
            for (const std::uint64_t version : built.versions) {
                programs_[version] = program;
            }
            return program;
        } catch (const ScriptFailure& error) {
            refusals_[source.version] = error.failure;
            throw;
        }
    }

    const ScriptClass& find_class(Program& program, const TroupeSource& source) {
        if (const auto known = program.classes.find(source.path); known != program.classes.end()) {
            return known->second;
        }

        const std::string name = outline_of({source.text, source.size}, connection.language.syntax)
                                     .class_for(source.path);
        const TroupeRuntime& runtime = connection.runtime;
        std::array<std::array<TroupeValue, 2>, troupe_max_hooks> hooks{};

        std::vector arguments{program.handle.value(), host::text_value(name)};
        for (std::size_t number = 0; number < runtime.hook_count; ++number) {
            const TroupeHook& hook = runtime.hooks[number];
            hooks[number] = {host::text_value(hook.name),
                             hook.parameter != nullptr ? host::integer_value(hook.parameter->shape)
                                                       : TroupeValue{}};
            arguments.push_back(host::items_value(troupe_list, hooks[number]));
        }

        const auto found = host::items_of(connection.ask(Request::find_class, arguments));
        return program.classes.try_emplace(source.path, connection, found).first->second;
    }

    Builder builder_{connection};
    std::map<std::uint64_t, std::shared_ptr<Program>> programs_; ///< By version of each file.
    std::map<std::string, std::shared_ptr<Program>> unplayed_;   ///< Only checked so far; by key.
    std::map<std::uint64_t, host::Failure> refusals_;
    std::optional<host::Arena> last_result_;
    bool playing_ = false;
};

const Language* served_language = nullptr;

TroupeHostState* open_host(const TroupeRuntime* runtime, const char** problem) {
    return host::open_or_explain(problem,
                                 [&] { return new ManagedHost(*served_language, *runtime); });
}

const TroupeFailure* compile_file(TroupeHostState* state, const TroupeSource* source) {
    ManagedHost& host = ManagedHost::of(state);
    return host.attempt([&] { host.check(*source); });
}

const TroupeFailure* instantiate_script(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue*, const TroupeValue* properties,
                                        TroupeScript** script) {
    ManagedHost& host = ManagedHost::of(state);
    *script = nullptr;
    return host.attempt([&] { *script = host.instantiate(*source, *properties); });
}

const TroupeFailure* call_hook(TroupeHostState* state, TroupeScript* script, std::uint32_t hook,
                               const TroupeValue* argument) {
    ManagedHost& host = ManagedHost::of(state);
    const auto& [language, machine, runtime] = host.connection;
    const std::int64_t instance = static_cast<Instance*>(script)->handle.value().integer;

    TroupeValue answer{};
    if (machine.call_hook(runtime, instance, hook, argument != nullptr ? *argument : TroupeValue{},
                          answer)) {
        return nullptr;
    }
    return host.attempt([&] { throw ScriptFailure{Connection::failure_in(answer)}; });
}

const TroupeFailure* call_function(TroupeHostState* state, std::int64_t function,
                                   const TroupeValue* arguments, std::size_t count,
                                   TroupeValue* result) {
    ManagedHost& host = ManagedHost::of(state);
    return host.attempt([&] { host.call(function, {arguments, count}, result); });
}

template <Request Told>
void tell_machine(TroupeHostState* state, std::int64_t reference) {
    ManagedHost::of(state).connection.tell(Told, reference);
}

} // namespace

const TroupeHost& host_table(const Language& language) {
    static std::once_flag once;
    std::call_once(once, [&] { served_language = &language; });

    static constexpr TroupeHost table{
        .abi_version = troupe_abi_version,
        .size = sizeof(TroupeHost),
        .open = open_host,
        .close = [](TroupeHostState* state) { delete &ManagedHost::of(state); },
        .compile = compile_file,
        .forget = [](TroupeHostState* state,
                     std::uint64_t version) { ManagedHost::of(state).forget(version); },
        .instantiate = instantiate_script,
        .call_hook = call_hook,
        .discard = [](TroupeHostState*,
                      TroupeScript* script) { delete static_cast<Instance*>(script); },
        .retain = tell_machine<Request::retain>,
        .release = tell_machine<Request::release>,
        .call = call_function,
        .interrupt = nullptr,
    };
    return table;
}

} // namespace troupe::managed
