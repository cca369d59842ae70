#pragma once

#include "changes/command_buffer.hpp"
#include "schedule/permissions.hpp"
#include "schedule/scratch.hpp"

#include <troupe/ecs/executor.hpp>

#include <atomic>
#include <exception>
#include <span>
#include <vector>

namespace troupe::detail {

/// One system of a batch, or one chunk of a split query.
struct Job {
    const Core* core;
    /// Null outside a system that declared its access.
    const Permissions* permissions;
    CommandBuffer deferred;
    CommandBuffer queued;
    std::exception_ptr failure = nullptr;
};

/// Runs parallel code so that its result cannot depend on the threads. Each job records into
/// buffers of its own, which are joined in job order. A spawn takes no handle from the shared
/// index: it gets a pending one, and real ones are given out in that same order afterwards.
class Jobs {
public:
    explicit Jobs(Core& core) : core_(core) {}

    /// Runs `body(i)` for each i below `count`, under `permissions[i]` or else the caller's. All
    /// jobs run even if some throw; then the first in order is rethrown.
    void run(std::size_t count, FunctionRef<void(std::size_t)> body,
             std::span<const Permissions* const> permissions = {});

    /// Fails on a thread that is not running one of this world's jobs.
    Job& current() const;
    void check_access(const Component& component, bool writes) const;

    Entity pending();

    /// Whether it is a pending handle of the parallel code that is running.
    bool is_pending(Entity entity) const { return entity.generation() == pending_generation_; }

    Executor* executor = &serial_executor();

private:
    static constexpr std::uint32_t first_pending_generation = 1U << 31;

    void resolve_pending(std::span<Job> jobs);

    Core& core_;
    Scratch<std::vector<Job>> job_lists_;

    std::atomic<std::uint32_t> pending_count_ = 0;
    /// Differs each time, so that a pending handle that was kept is never mistaken for a new one.
    std::uint32_t pending_generation_ = first_pending_generation;
    std::vector<Entity> resolved_;
};

} // namespace troupe::detail
