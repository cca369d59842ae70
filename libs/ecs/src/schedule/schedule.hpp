#pragma once

#include "schedule/permissions.hpp"

#include <troupe/ecs/inspection.hpp>

#include <array>
#include <memory>
#include <vector>

namespace troupe::detail {

/// The systems, and the frame that runs them.
class Schedule {
public:
    explicit Schedule(Core& core) : core_(core) {}

    SystemId add(SystemOptions options, SystemFunction function);
    void remove(SystemId id);
    void set_enabled(SystemId id, bool enabled);
    std::vector<SystemInfo> list() const;

    void derive(const Type& type, const Access& inputs, std::function<void(World&)> refresh);

    void set_timed(bool timed) { timed_ = timed; }
    std::vector<SystemTime> times() const;

    void call_before_steps(std::weak_ptr<std::function<void()>> function);

    void step(double seconds);
    bool stepping() const { return stepping_; }

    void clear() noexcept;

private:
    struct System {
        SystemId id;
        SystemOptions options;
        SystemFunction function;
        Permissions permissions;
        bool enabled = true;
        double seconds = 0;
    };

    /// Systems that run together. Which those are follows from their order and access alone.
    struct Batch {
        std::vector<std::shared_ptr<System>> systems;
        std::vector<const Permissions*> permissions;
        Permissions combined;
        bool parallel;
    };

    struct Derived {
        const Component* component;
        Permissions inputs;
        std::function<void(World&)> refresh;
    };

    static constexpr std::size_t phase_count = static_cast<std::size_t>(Phase::cleanup) + 1;

    Permissions resolve(const Access& access);
    std::vector<std::shared_ptr<System>>::iterator find(SystemId id);
    void plan();
    void run_phase(Phase phase, double dt);
    void run_batch(const Batch& batch, float dt);
    void run_system(System& system, float dt) const;

    Core& core_;

    /// By phase, then order, then age. The batches share them, so one may go while it runs.
    std::vector<std::shared_ptr<System>> systems_;
    std::vector<std::unique_ptr<Derived>> derived_;
    std::array<std::vector<Batch>, phase_count> batches_;

    std::vector<std::weak_ptr<std::function<void()>>> before_steps_;

    std::uint32_t last_id_ = 0;
    bool planned_ = true;
    bool stepping_ = false;
    bool timed_ = false;
};

} // namespace troupe::detail
