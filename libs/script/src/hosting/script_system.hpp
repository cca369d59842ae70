#pragma once

#include "hosting/instance.hpp"
#include "hosting/sources.hpp"
#include "hosting/watchdog.hpp"
#include "table/value_bridge.hpp"

#include <troupe/script/scripts.hpp>

#include <array>
#include <unordered_map>

namespace troupe::detail {

/// Something that holds changes back for as long as it lives, on behalf of a script.
struct ScriptScope {
    virtual ~ScriptScope() = default;

    std::int64_t number = 0;
};

/// Runs script code for one world, and contains whatever it does: each callback has a budget, fails
/// only its own instance, and leaves no deferred scope open. When to run what is Lifecycle's job.
class ScriptSystem {
public:
    ScriptSystem(World& world, ScriptOptions options);
    ScriptSystem(const ScriptSystem&) = delete;
    ScriptSystem& operator=(const ScriptSystem&) = delete;

    [[nodiscard]] World& world() const { return context_.world(); }
    [[nodiscard]] const ScriptOptions& options() const { return options_; }
    [[nodiscard]] ServiceTable& services() { return services_; }
    [[nodiscard]] Sources& sources() { return sources_; }
    [[nodiscard]] Scratch& results() { return results_; }
    [[nodiscard]] TroupeContext& context() { return context_; }
    [[nodiscard]] const std::string& refusal() const { return refusal_; }
    [[nodiscard]] std::size_t failures() const { return failures_; }

    /// Must be set before any host is loaded.
    void offer(TroupeEntityModel& model) { entity_model_ = &model; }
    [[nodiscard]] TroupeEntityModel* entity_model() const { return entity_model_; }

    // Running script code

    /// Null outside any callback, and in one that belongs to no script.
    [[nodiscard]] Instance* running() const {
        return frame_ != nullptr ? frame_->instance : nullptr;
    }
    [[nodiscard]] bool in_callback() const { return frame_ != nullptr; }

    /// These two return their errors, and neither report nor count them.
    [[nodiscard]] std::optional<ScriptError> compile(const Source& source);
    [[nodiscard]] std::optional<ScriptError> load(Instance& instance);

    /// The instance must have that hook.
    void call_hook(Instance& instance, std::uint32_t hook, const TroupeValue* argument = nullptr) {
        const LoadedHost& host = *instance.host;
        if (auto error = run(&instance, [&] {
                return host.api().call_hook(host.state(), instance.script, hook, argument);
            })) [[unlikely]] {
            fail(instance, *error);
        }
    }

    /// Whether its callbacks run: it is enabled, has not failed, and its owner exists.
    [[nodiscard]] bool listening(const Instance& instance) const;

    /// Does nothing unless the callback's instance is `listening`.
    void invoke(const Callback& callback, std::span<const TroupeValue> arguments = {});

    /// Calls a function that belongs to no instance, and throws if it fails.
    [[nodiscard]] TroupeValue evaluate(const ScriptReference& function,
                                       const TroupeValue& argument);

    /// Reports the error, and ends the instance without another hook.
    void fail(Instance& instance, const ScriptError& error);

    /// Releases all that the instance holds.
    void retire(Instance& instance, Stage stage);

    void report(const ScriptError& error) const;

    /// Tells the hosts to drop what they compiled from those versions, unless they are in use.
    void forget(const Sources::Versions& versions);

    // Modules. Each has an instance with no owner and no hooks, which holds its leases.

    void begin_module(const TroupeSource& source);
    void end_module(bool succeeded);

    /// Ends them all. Each runs again when it is next required.
    void unload_modules();

    // For services

    /// Throws unless the value is a function or an object.
    [[nodiscard]] ScriptReference keep(const TroupeValue& reference) const;

    /// A function of the running script, to `invoke` later.
    [[nodiscard]] Callback callback(ScriptFunction function) const;

    /// Has `release` called, with the number returned, when the running script cancels it or ends.
    ScriptSubscription lease(std::function<void(std::int64_t number)> release);
    bool cancel(std::int64_t number);

    /// Holds a deferred scope open until `close_scope` or the end of the running callback.
    std::int64_t open_scope(std::unique_ptr<ScriptScope> scope);
    void close_scope(std::int64_t number);

    /// Those that the running callback has open, oldest first. It cannot reach an outer one's.
    [[nodiscard]] std::span<const std::unique_ptr<ScriptScope>> own_scopes() const;

    /// Null unless it is one of those.
    [[nodiscard]] ScriptScope* find_scope(std::int64_t number) const;

    /// Keeps the exception being handled as the reason for refusing a host's call, and returns 0.
    int refuse(const std::string& prefix = {}, const std::string& suffix = {}) noexcept;

    /// Hears of each schema as an instance declares it.
    std::function<void(const Value& schema)> on_schema;

private:
    struct Frame {
        Instance* instance;
        Frame* outer;
        std::size_t outer_scopes;
    };

    struct Lease {
        Instance* holder;
        std::function<void(std::int64_t)> release;
    };

    struct LoadingModule {
        std::uint64_t version;
        const Frame* frame;
    };

    using HostCall = FunctionRef<const TroupeFailure*()>;

    template <class Call>
    std::optional<ScriptError> run(Instance* instance, Call call) {
        if (frame_ != nullptr) [[unlikely]] {
            return run_nested(instance, call);
        }

        Frame frame{instance, nullptr, 0};
        frame_ = &frame;
        watchdog_.begin();

        const TroupeFailure* failure = call();
        if (failure != nullptr || untidy_) [[unlikely]] {
            return finish_outermost(failure);
        }

        watchdog_.end();
        frame_ = nullptr;
        return std::nullopt;
    }

    std::optional<ScriptError> run_nested(Instance* instance, HostCall call);
    std::optional<ScriptError> finish_outermost(const TroupeFailure* failure);
    std::optional<ScriptError> finish_frame(const TroupeFailure* failure);
    [[nodiscard]] ScriptError error_in(const Instance* instance, std::string message) const;
    [[nodiscard]] Instance& responsible_instance() const;
    void forget(std::uint64_t version);
    void retire_module(std::uint64_t version);

    const std::shared_ptr<LoadedHost>& host_for(const std::string& path);
    [[nodiscard]] TroupeRuntime runtime_table();

    Frame* frame_ = nullptr;
    bool untidy_ = false; ///< A scope was opened, or an instance retired, during this callback.

    TroupeContext context_;
    ScriptOptions options_;
    ServiceTable services_;
    TroupeEntityModel* entity_model_ = nullptr;
    Sources sources_;
    std::string root_;

    std::vector<std::shared_ptr<LoadedHost>> hosts_;
    Watchdog watchdog_;

    alignas(TroupeValue) std::array<std::byte, 4096> first_results_{};
    Scratch results_{first_results_};
    std::string refusal_;

    std::map<std::uint64_t, std::shared_ptr<Instance>> modules_; ///< By version.
    std::vector<LoadingModule> loading_;

    std::unordered_map<std::int64_t, Lease> leases_;
    std::vector<std::unique_ptr<ScriptScope>> scopes_;
    std::vector<std::shared_ptr<Instance>> retired_;
    std::int64_t last_number_ = 0;
    std::size_t failures_ = 0;
    int nesting_ = 0;
};

} // namespace troupe::detail
