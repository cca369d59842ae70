// The host of PHP, through its embed SAPI.

#include "bindings.hpp"
#include "failures.hpp"
#include "loading.hpp"
#include "values.hpp"

#include <host/host_table.hpp>

#include <algorithm>

namespace troupe::php {

namespace {

Stage start_stage(const TroupeRuntime& runtime) {
    start_engine();
    return {runtime, (std::filesystem::canonical(runtime.root) / "").string(),
            Bindings::of(runtime)};
}

class PhpHost {
public:
    explicit PhpHost(const TroupeRuntime& runtime) : stage(start_stage(runtime)) {}

    /// All worlds share one engine.
    static auto lock() { return std::scoped_lock(engine_mutex()); }

    const TroupeFailure* compile(const TroupeSource& source) {
        return report(program_for(source)->failure);
    }

    void forget(std::uint64_t version) {
        stage.warned.clear();
        std::erase_if(programs_, [&](const std::shared_ptr<Program>& program) {
            return program->version == version ||
                   std::ranges::count(program->modules, version, &Program::Module::version) != 0;
        });
    }

    const TroupeFailure* instantiate(const TroupeSource& source, const TroupeValue& properties,
                                     TroupeScript*& script) {
        const std::shared_ptr<Program> program = program_for(source);
        if (program->failure) {
            return report(program->failure);
        }

        auto instance = std::make_unique<Instance>(stage, program);
        if (const std::optional<host::Failure> fault = start(*instance, source, properties)) {
            discard(std::move(instance));
            return report(fault);
        }

        for (const TroupeHook& hook : std::span(stage.runtime.hooks, stage.runtime.hook_count)) {
            zend_function* function = program->find_function(hook.name);
            instance->hooks |= function != nullptr ? 1U << instance->hook_functions.size() : 0;
            instance->hook_functions.push_back(function);
        }
        script = instance.release();
        return nullptr;
    }

    const TroupeFailure* call_hook(Instance& instance, std::uint32_t hook,
                                   const TroupeValue* argument) {
        Call call(instance);
        call.run([&] {
            zval value;
            write_value(argument != nullptr ? *argument : TroupeValue{}, value);
            zend_call_known_function(instance.hook_functions[hook], nullptr, nullptr, nullptr,
                                     argument != nullptr ? 1 : 0, &value, nullptr);
            zval_ptr_dtor_nogc(&value);
        });
        watch_modules(instance);
        return report(call.finish());
    }

    const TroupeFailure* call_closure(std::int64_t reference,
                                      std::span<const TroupeValue> arguments) {
        Closure closure = *stage.closures[reference];
        if (closure.owner == nullptr) {
            return failure.report({.message = "the script that made this function has ended"});
        }

        std::vector<zval> values(arguments.size());
        Call call(*closure.owner);
        call.run([&] {
            for (std::size_t index = 0; index < values.size(); ++index) {
                write_value(arguments[index], values[index]);
            }

            zval ignored;
            call_user_function(nullptr, nullptr, &closure.function, &ignored,
                               static_cast<std::uint32_t>(values.size()), values.data());
            zval_ptr_dtor(&ignored);
            std::ranges::for_each(values, [](zval& value) { zval_ptr_dtor(&value); });
        });
        watch_modules(*closure.owner);
        return report(call.finish());
    }

    void discard(std::unique_ptr<Instance> instance) const {
        Call call(*instance, Call::Services::closed);
        call.run([&] { instance->clear(); });

        // Troupe has finished with the instance, and can no longer be told.
        if (const std::optional<host::Failure>& fault = call.finish()) {
            print_warning(stage, *fault);
        }
    }

    void retain(std::int64_t reference) { stage.closures.retain(reference); }
    void release(std::int64_t reference) { stage.let_go(reference); }

    Stage stage;
    host::FailureSlot failure;

private:
    const TroupeFailure* report(const std::optional<host::Failure>& fault) {
        return fault ? failure.report(*fault) : nullptr;
    }

    /// Also tells Troupe that the running script depends on it.
    [[nodiscard]] bool is_current(const Program::Module& module) const {
        const TroupeSource* source = nullptr;
        return stage.runtime.read_module(stage.runtime.context, module.path.c_str(), &source) !=
                   0 &&
               source != nullptr && source->version == module.version;
    }

    /// An instance may use a class that another instance's autoloader found.
    void watch_modules(Instance& instance) const {
        const std::vector<Program::Module>& modules = instance.program->modules;
        while (instance.modules_watched < modules.size()) {
            static_cast<void>(is_current(modules[instance.modules_watched++]));
        }
    }

    std::shared_ptr<Program> program_for(const TroupeSource& source) {
        for (const std::shared_ptr<Program>& program : programs_) {
            if (program->version == source.version &&
                std::ranges::all_of(program->modules,
                                    [&](const auto& module) { return is_current(module); })) {
                return program;
            }
        }

        auto program = std::make_shared<Program>(source.version);
        Instance compiler(stage, program);
        Call call(compiler, Call::Services::closed);
        call.run([&] { compile_script(compiler, source); });

        program->failure = call.finish();
        programs_.push_back(program);
        return program;
    }

    static std::optional<host::Failure> start(Instance& instance, const TroupeSource& source,
                                              const TroupeValue& properties) {
        Call call(instance);
        call.run([&] {
            write_value(properties, instance.properties);
            run_script(instance, source);
            if (EG(exception) == nullptr) {
                apply_declared_schema(call);
            }
        });

        instance.awaits_schema = false;
        return call.finish();
    }

    std::vector<std::shared_ptr<Program>> programs_;
};

} // namespace

} // namespace troupe::php

extern "C" __attribute__((visibility("default"))) const TroupeHost* troupe_host() {
    return &troupe::host::table_for<troupe::php::PhpHost, troupe::php::Instance>;
}
