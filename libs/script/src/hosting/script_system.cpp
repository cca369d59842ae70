// Callbacks nest: a script changes an entity, and another script's observer runs before the change
// returns. They then share the outermost one's time, and an instance that fails meanwhile may still
// have code on the stack, so it is only discarded when the outermost callback has finished.

#include "hosting/script_system.hpp"

#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/loading.hpp>

#include <algorithm>
#include <cstdio>

namespace troupe::detail {

namespace {

constexpr int max_nested_callbacks = 16;
constexpr std::size_t max_leases = std::size_t{1} << 20U;
constexpr std::size_t max_open_scopes = 1024;

} // namespace

ScriptSystem::ScriptSystem(World& world, ScriptOptions options)
    : context_(*this, world),
      options_(std::move(options)),
      sources_(project_of(world)),
      root_(sources_.project().root().string()),
      watchdog_(sources_.project().settings().scripting.time_budget_seconds) {}

const std::shared_ptr<LoadedHost>& ScriptSystem::host_for(const std::string& path) {
    const Language& language = language_of(path, sources_.project().settings().scripting.language);
    for (const std::shared_ptr<LoadedHost>& host : hosts_) {
        if (&host->language() == &language) {
            return host;
        }
    }

    const auto& host = hosts_.emplace_back(
        std::make_shared<LoadedHost>(language, options_.host_folders, runtime_table()));
    if (host->api().interrupt != nullptr) {
        watchdog_.watch(*host);
    }
    return host;
}

std::optional<ScriptError> ScriptSystem::compile(const Source& source) {
    std::optional<ScriptError> error;
    try {
        const LoadedHost& host = *host_for(source.name);
        error = run(nullptr, [&] { return host.api().compile(host.state(), &source); });
    } catch (const Error& problem) {
        error = error_in(nullptr, problem.what());
    }

    if (error && error->file.empty()) {
        error->file = sources_.project().root() / source.name;
    }
    return error;
}

std::optional<ScriptError> ScriptSystem::load(Instance& instance) {
    const Source* source = nullptr;
    try {
        instance.path = sources_.locate(instance.module);
        source = &sources_.script(instance.path);
        instance.host = host_for(instance.path);
    } catch (const Error& problem) {
        return error_in(&instance, problem.what());
    }

    const bool has_properties = instance.properties.kind() == Value::Kind::object;
    Scratch scratch;
    const TroupeValue properties =
        scratch.data(has_properties ? instance.properties : Value::Object());
    const TroupeValue entity_id = instance.owner ? text_value(instance.entity_id) : TroupeValue{};

    instance.stage = Stage::loaded;
    const LoadedHost& host = *instance.host;
    return run(&instance, [&] {
        return host.api().instantiate(host.state(), source, &entity_id, &properties,
                                      &instance.script);
    });
}

bool ScriptSystem::listening(const Instance& instance) const {
    return instance.wanted && !instance.over() && instance.stage != Stage::disabled &&
           (!instance.owner || exists(world(), instance.owner));
}

void ScriptSystem::invoke(const Callback& callback, std::span<const TroupeValue> arguments) {
    if (!listening(*callback.instance)) {
        return;
    }

    // The function may cancel whatever holds it.
    const Callback held = callback; // NOLINT(performance-unnecessary-copy-initialization)
    const LoadedHost& host = held.function.host();
    if (const auto error = run(held.instance.get(), [&] {
            return host.api().call(host.state(), held.function.value().integer, arguments.data(),
                                   arguments.size(), nullptr);
        })) {
        fail(*held.instance, *error);
    }
}

TroupeValue ScriptSystem::evaluate(const ScriptReference& function, const TroupeValue& argument) {
    const LoadedHost& host = function.host();
    TroupeValue result{};
    bool returned = false;

    const auto error = run(nullptr, [&] {
        const TroupeFailure* failure =
            host.api().call(host.state(), function.value().integer, &argument, 1, &result);
        returned = failure == nullptr;
        return failure;
    });
    if (!returned) {
        throw Error(error ? error->message : "the time budget is spent");
    }
    return result;
}

std::optional<ScriptError> ScriptSystem::run_nested(Instance* instance, HostCall call) {
    if (nesting_ == max_nested_callbacks) {
        return error_in(instance, "callbacks are nested more than 16 deep");
    }

    Frame frame{instance, frame_, scopes_.size()};
    frame_ = &frame;
    ++nesting_;
    const std::uint64_t began = watchdog_.now();

    std::optional<ScriptError> error = finish_frame(call());
    --nesting_;
    frame_ = frame.outer;

    // When time runs out in here, it is the fault of whichever callback used most of it.
    if (error && instance != nullptr && watchdog_.overdue()) {
        if (2 * (watchdog_.now() - began) < watchdog_.ticks_in_budget()) {
            return std::nullopt;
        }
        watchdog_.begin();
    }
    return error;
}

std::optional<ScriptError> ScriptSystem::finish_outermost(const TroupeFailure* failure) {
    // The observers of what the callback left pending are not to blame for its time.
    watchdog_.begin();
    std::optional<ScriptError> error = finish_frame(failure);
    watchdog_.end();
    frame_ = nullptr;

    untidy_ = false;
    for (const std::shared_ptr<Instance>& instance : std::exchange(retired_, {})) {
        instance->discard();
    }
    return error;
}

std::optional<ScriptError> ScriptSystem::finish_frame(const TroupeFailure* failure) {
    std::optional<ScriptError> error;
    if (failure != nullptr) {
        error = error_in(frame_->instance, failure->message);
        error->trace = failure->trace;
        if (*failure->path != '\0') {
            error->file = sources_.project().root() / failure->path;
            error->line = failure->line;
            error->column = failure->column;
        }
    }

    while (scopes_.size() > frame_->outer_scopes) {
        close_scope(scopes_.back()->number);
    }
    return error;
}

ScriptError ScriptSystem::error_in(const Instance* instance, std::string message) const {
    ScriptError error{.message = std::move(message)};
    if (instance != nullptr) {
        error.entity = instance->entity_id;
        error.file = instance->path.empty() ? "" : sources_.project().root() / instance->path;
    }
    return error;
}

void ScriptSystem::fail(Instance& instance, const ScriptError& error) {
    if (!instance.over()) {
        ++failures_;
        retire(instance, Stage::failed);
        report(error);
    }
}

void ScriptSystem::retire(Instance& instance, Stage stage) {
    instance.stage = stage;
    while (!instance.leases.empty()) {
        cancel(*instance.leases.begin());
    }

    if (in_callback()) {
        retired_.push_back(instance.shared_from_this());
        untidy_ = true;
    } else {
        instance.discard();
    }
}

void ScriptSystem::report(const ScriptError& error) const {
    if (options_.on_error) {
        options_.on_error(error);
    } else {
        std::fflush(stdout);
        std::fprintf(stderr, "%s\n", to_text(error).c_str());
    }
}

void ScriptSystem::forget(const Sources::Versions& versions) {
    for (const auto& [path, source] : versions) {
        const auto in_use = sources_.versions().find(path);
        if (in_use == sources_.versions().end() || in_use->second != source) {
            forget(source->version);
        }
    }
}

void ScriptSystem::forget(std::uint64_t version) {
    retire_module(version);
    for (const std::shared_ptr<LoadedHost>& host : hosts_) {
        host->api().forget(host->state(), version);
    }
}

void ScriptSystem::begin_module(const TroupeSource& source) {
    auto instance = std::make_shared<Instance>(Entity(), source.path, Value());
    instance->path = source.path;
    instance->stage = Stage::enabled;

    modules_.emplace(source.version, std::move(instance));
    loading_.push_back({source.version, frame_});
}

void ScriptSystem::end_module(bool succeeded) {
    if (!succeeded) {
        retire_module(loading_.back().version);
    }
    loading_.pop_back();
}

void ScriptSystem::retire_module(std::uint64_t version) {
    if (const auto module = modules_.extract(version)) {
        retire(*module.mapped(), Stage::ended);
    }
}

void ScriptSystem::unload_modules() {
    for (const auto& [path, source] : sources_.versions()) {
        forget(source->version);
    }
}

ScriptReference ScriptSystem::keep(const TroupeValue& reference) const {
    if (reference.kind != troupe_function && reference.kind != troupe_object) {
        throw Error("expected an object, but found " + describe_value(reference));
    }
    return {hosts_.at(reference.size), reference};
}

Instance& ScriptSystem::responsible_instance() const {
    const bool in_module = !loading_.empty() && loading_.back().frame == frame_;
    Instance* instance = in_module ? modules_.at(loading_.back().version).get() : running();
    if (instance == nullptr || instance->over()) {
        throw Error("only a running script can do this");
    }
    return *instance;
}

Callback ScriptSystem::callback(ScriptFunction function) const {
    return {responsible_instance().shared_from_this(), keep(function.value)};
}

ScriptSubscription ScriptSystem::lease(std::function<void(std::int64_t)> release) {
    Instance& holder = responsible_instance();
    if (leases_.size() == max_leases) {
        throw Error("there are already 1048576 timers, subscriptions and systems");
    }

    const std::int64_t number = ++last_number_;
    leases_.emplace(number, Lease{&holder, std::move(release)});
    holder.leases.insert(number);
    return {number};
}

bool ScriptSystem::cancel(std::int64_t number) {
    const auto lease = leases_.extract(number);
    if (lease.empty()) {
        return false;
    }

    lease.mapped().holder->leases.erase(number);
    lease.mapped().release(number);
    return true;
}

std::int64_t ScriptSystem::open_scope(std::unique_ptr<ScriptScope> scope) {
    if (!in_callback() || scopes_.size() == max_open_scopes) {
        throw Error("there are already 1024 deferred scopes and query loops open");
    }

    untidy_ = true;
    scope->number = ++last_number_;
    return scopes_.emplace_back(std::move(scope))->number;
}

void ScriptSystem::close_scope(std::int64_t number) {
    if (const ScriptScope* scope = find_scope(number)) {
        const auto found = std::ranges::find(scopes_, scope, &std::unique_ptr<ScriptScope>::get);

        // Ending the scope runs observers, which open scopes of their own.
        const std::unique_ptr<ScriptScope> ending = std::move(*found);
        scopes_.erase(found);
    }
}

std::span<const std::unique_ptr<ScriptScope>> ScriptSystem::own_scopes() const {
    return std::span(scopes_).subspan(in_callback() ? frame_->outer_scopes : scopes_.size());
}

ScriptScope* ScriptSystem::find_scope(std::int64_t number) const {
    for (const std::unique_ptr<ScriptScope>& scope : own_scopes()) {
        if (scope->number == number) {
            return scope.get();
        }
    }
    return nullptr;
}

int ScriptSystem::refuse(const std::string& prefix, const std::string& suffix) noexcept {
    try {
        throw;
    } catch (const std::exception& error) {
        refusal_ = prefix + error.what() + suffix;
    } catch (...) {
        refusal_ = prefix + "an unknown exception was thrown";
    }
    return 0;
}

} // namespace troupe::detail
