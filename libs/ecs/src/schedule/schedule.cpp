#include "schedule/schedule.hpp"

#include "at_exit.hpp"
#include "core.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

namespace troupe::detail {

SystemId Schedule::add(SystemOptions options, SystemFunction function) {
    const SystemId id{last_id_ + 1};
    const std::string label = options.name.empty() ? "system " + std::to_string(last_id_ + 1)
                                                   : "the system \"" + options.name + '"';
    if (!function || options.phase > Phase::cleanup) {
        core_.errors.fail(label + " needs a function and one of the phases");
    }

    Permissions permissions = resolve(options.access);
    permissions.holder = label;

    const auto later = std::find_if(systems_.begin(), systems_.end(), [&](const auto& other) {
        return std::pair(other->options.phase, other->options.order) >
               std::pair(options.phase, options.order);
    });
    systems_.insert(later,
                    std::make_shared<System>(System{id, std::move(options), std::move(function),
                                                    std::move(permissions)}));

    ++last_id_;
    planned_ = false;
    return id;
}

void Schedule::remove(SystemId id) {
    const auto found = find(id);
    if (found == systems_.end()) {
        return;
    }

    const std::shared_ptr<System> system = std::move(*found);
    systems_.erase(found);
    system->enabled = false;
    planned_ = false;

    if (!stepping_) {
        system->function = nullptr;
    }
}

void Schedule::set_enabled(SystemId id, bool enabled) {
    if (const auto found = find(id); found != systems_.end()) {
        (*found)->enabled = enabled;
    }
}

std::vector<SystemInfo> Schedule::list() const {
    std::vector<SystemInfo> all;
    all.reserve(systems_.size());
    for (const auto& system : systems_) {
        all.push_back({system->id, system->options.name, system->options.phase, system->enabled});
    }
    return all;
}

std::vector<SystemTime> Schedule::times() const {
    std::vector<SystemTime> all;
    for (SystemInfo& info : list()) {
        all.push_back({std::move(info), systems_[all.size()]->seconds});
    }
    return all;
}

void Schedule::call_before_steps(std::weak_ptr<std::function<void()>> function) {
    std::erase_if(before_steps_, [](const auto& other) { return other.expired(); });
    before_steps_.push_back(std::move(function));
}

void Schedule::derive(const Type& type, const Access& inputs, std::function<void(World&)> refresh) {
    derived_.push_back(std::make_unique<Derived>(
        Derived{&core_.registry.declare(type), resolve(inputs), std::move(refresh)}));
    planned_ = false;
}

void Schedule::step(double seconds) {
    if (stepping_ || core_.store.defer_depth != 0) {
        core_.errors.fail("cannot step a world from inside a step, a query or a deferred scope");
    }

    // NOLINTNEXTLINE(modernize-loop-convert): a function may add another
    for (std::size_t i = 0; i < before_steps_.size(); ++i) {
        if (const auto function = before_steps_[i].lock()) {
            (*function)();
        }
    }

    Clock& clock = core_.clock;
    clock.begin_frame(seconds);

    stepping_ = true;
    const AtExit finish([this] { stepping_ = false; });
    core_.listeners.sweep();

    core_.timeline.apply_queue();
    run_phase(Phase::pre_update, clock.delta());
    while (clock.take_fixed_step()) {
        run_phase(Phase::fixed_update, clock.fixed_step());
    }
    for (const Phase phase : {Phase::update, Phase::post_update, Phase::render}) {
        run_phase(phase, clock.delta());
    }

    core_.timeline.apply_queue();
    run_phase(Phase::cleanup, clock.delta());
    core_.timeline.apply_queue();
}

void Schedule::clear() noexcept {
    // Moved out first, because what a system has captured may call back as it goes.
    const auto systems = std::move(systems_);
    const auto batches = std::move(batches_);
    const auto derived = std::move(derived_);
}

Permissions Schedule::resolve(const Access& access) {
    Permissions permissions;
    for (const auto& [type, writes] : access.entries()) {
        permissions.grant(core_.registry.declare(*type).id,
                          writes ? QueryTerm::Use::write : QueryTerm::Use::read);
    }
    return permissions;
}

std::vector<std::shared_ptr<Schedule::System>>::iterator Schedule::find(SystemId id) {
    return std::find_if(systems_.begin(), systems_.end(),
                        [id](const auto& system) { return system->id == id; });
}

void Schedule::plan() {
    std::array<std::vector<Batch>, phase_count> planned;

    for (const auto& system : systems_) {
        Permissions& permissions = system->permissions;

        // Last first, so that data derived from derived data brings in its inputs' inputs.
        for (std::size_t i = derived_.size(); i-- > 0;) {
            if (permissions[derived_[i]->component->id] != QueryTerm::Use::none) {
                permissions.merge(derived_[i]->inputs);
            }
        }

        std::vector<Batch>& batches = planned[static_cast<std::size_t>(system->options.phase)];
        const bool parallel = !permissions.empty() && !system->options.main_thread;
        if (batches.empty() || !parallel || !batches.back().parallel ||
            batches.back().combined.conflicts_with(permissions)) {
            batches.push_back({.parallel = parallel});
        }

        batches.back().systems.push_back(system);
        batches.back().permissions.push_back(&permissions);
        batches.back().combined.merge(permissions);
    }

    planned_ = true;
    batches_.swap(planned);
}

void Schedule::run_phase(Phase phase, double dt) {
    if (!planned_) {
        plan();
    }

    for (const Batch& batch : batches_[static_cast<std::size_t>(phase)]) {
        if (std::any_of(batch.systems.begin(), batch.systems.end(),
                        [](const auto& system) { return system->enabled; })) {
            run_batch(batch, static_cast<float>(dt));
        }
    }
}

void Schedule::run_batch(const Batch& batch, float dt) {
    World& world = core_.world;

    // NOLINTNEXTLINE(modernize-loop-convert): a refresh may derive more
    for (std::size_t i = 0; i < derived_.size(); ++i) {
        if (batch.combined[derived_[i]->component->id] != QueryTerm::Use::none) {
            derived_[i]->refresh(world);
        }
    }

    const auto run_one = [&](std::size_t i) { run_system(*batch.systems[i], dt); };
    if (batch.parallel) {
        core_.jobs.run(batch.systems.size(), run_one, batch.permissions);
        return;
    }

    const AtExit close_scopes([&] {
        while (world.deferring()) {
            core_.timeline.close();
        }
    });
    run_one(0);
    if (world.deferring()) {
        core_.errors.report(batch.permissions.front()->holder + " left a deferred scope open");
    }
}

void Schedule::run_system(System& system, float dt) const {
    if (!system.enabled) {
        return;
    }
    if (!timed_) [[likely]] {
        system.function(core_.world, dt);
        return;
    }

    using Timer = std::chrono::steady_clock;
    const Timer::time_point start = Timer::now();
    system.function(core_.world, dt);
    system.seconds += std::chrono::duration<double>(Timer::now() - start).count();
}

} // namespace troupe::detail
