#include "tbb_executor.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace troupe::cli {
namespace {

class TbbExecutor final : public Executor {
public:
    explicit TbbExecutor(std::size_t threads)
        : threads_(threads),
          limit_(tbb::global_control::max_allowed_parallelism, threads),
          arena_(static_cast<int>(threads)) {}

    std::size_t concurrency() const override { return threads_; }

    void run(std::size_t count, FunctionRef<void(std::size_t)> job) override {
        if (count < 2 || threads_ == 1) {
            serial_executor().run(count, job);
            return;
        }

        // Isolated, so that a job which waits for jobs of its own is not handed one of its siblings
        // to run in the middle of it.
        arena_.execute([&] {
            tbb::this_task_arena::isolate([&] { tbb::parallel_for(std::size_t{0}, count, job); });
        });
    }

private:
    std::size_t threads_;
    tbb::global_control limit_;
    tbb::task_arena arena_;
};

} // namespace

std::unique_ptr<Executor> make_tbb_executor(std::optional<std::size_t> threads) {
    return std::make_unique<TbbExecutor>(
        threads.value_or(static_cast<std::size_t>(tbb::info::default_concurrency())));
}

} // namespace troupe::cli
