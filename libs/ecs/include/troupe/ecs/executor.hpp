#pragma once

#include <troupe/ecs/function_ref.hpp>

#include <cstddef>

namespace troupe {

/// Where a world gets threads. Implement it to run Troupe's work on your own job system. Results
/// never depend on which executor runs them.
class Executor {
public:
    Executor() = default;
    Executor(const Executor&) = delete;
    Executor& operator=(const Executor&) = delete;
    virtual ~Executor() = default;

    /// How many jobs can run at once, the caller's thread included.
    virtual std::size_t concurrency() const = 0;

    /// Calls `job(i)` once for each i below `count`, on any threads and in any order, and returns
    /// when all have. Jobs do not throw. A job may itself call `run`, and must stay on one thread.
    virtual void run(std::size_t count, FunctionRef<void(std::size_t)> job) = 0;
};

/// Runs every job on the caller's thread. A world uses it until it is given another.
Executor& serial_executor();

/// A small executor on `std::thread`, for games with no job system.
class ThreadPool final : public Executor {
public:
    /// `threads` includes the caller's. Zero means one for each processor.
    explicit ThreadPool(std::size_t threads = 0);
    ~ThreadPool() override;

    std::size_t concurrency() const override;
    void run(std::size_t count, FunctionRef<void(std::size_t)> job) override;

private:
    struct State;
    State* state_;
};

} // namespace troupe
