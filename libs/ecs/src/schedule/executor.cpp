#include <troupe/ecs/executor.hpp>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <vector>

namespace troupe {

namespace {

class SerialExecutor final : public Executor {
public:
    std::size_t concurrency() const override { return 1; }

    void run(std::size_t count, FunctionRef<void(std::size_t)> job) override {
        for (std::size_t i = 0; i < count; ++i) {
            job(i);
        }
    }
};

} // namespace

Executor& serial_executor() {
    static SerialExecutor executor;
    return executor;
}

/// Each call of `run` is a Loop on the caller's stack. The caller works through it, and idle
/// threads join in, so a nested call can never wait for a thread that is waiting for it.
struct ThreadPool::State {
    struct Loop {
        std::size_t count;
        FunctionRef<void(std::size_t)> job;
        std::atomic<std::size_t> next = 0;
        std::size_t helpers = 0;
        Loop* earlier = nullptr;

        void work() {
            for (std::size_t i = next++; i < count; i = next++) {
                job(i);
            }
        }
    };

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        {
            const std::lock_guard lock(mutex);
            stopping = true;
        }
        has_work.notify_all();

        for (std::thread& thread : threads) {
            thread.join();
        }
    }

    Loop* unfinished_loop() const {
        Loop* loop = latest;
        while (loop != nullptr && loop->next >= loop->count) {
            loop = loop->earlier;
        }
        return loop;
    }

    void serve() {
        std::unique_lock lock(mutex);
        while (!stopping) {
            Loop* loop = unfinished_loop();
            if (loop == nullptr) {
                has_work.wait(lock);
                continue;
            }

            ++loop->helpers;
            lock.unlock();
            loop->work();
            lock.lock();

            if (--loop->helpers == 0) {
                helpers_left.notify_all();
            }
        }
    }

    void run(Loop& loop) {
        std::unique_lock lock(mutex);
        loop.earlier = latest;
        latest = &loop;
        lock.unlock();

        has_work.notify_all();
        loop.work();

        lock.lock();
        helpers_left.wait(lock, [&] { return loop.helpers == 0; });

        Loop** referrer = &latest;
        while (*referrer != &loop) {
            referrer = &(*referrer)->earlier;
        }
        *referrer = loop.earlier;
    }

    std::mutex mutex;
    std::condition_variable has_work;
    std::condition_variable helpers_left;
    Loop* latest = nullptr;
    bool stopping = false;
    std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(std::size_t threads) {
    auto state = std::make_unique<State>();

    const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    for (std::size_t started = 1; started < wanted; ++started) {
        state->threads.emplace_back([shared = state.get()] { shared->serve(); });
    }
    state_ = state.release();
}

ThreadPool::~ThreadPool() {
    delete state_;
}

std::size_t ThreadPool::concurrency() const {
    return state_->threads.size() + 1;
}

void ThreadPool::run(std::size_t count, FunctionRef<void(std::size_t)> job) {
    if (count <= 1 || state_->threads.empty()) {
        serial_executor().run(count, job);
        return;
    }

    State::Loop loop{count, job};
    state_->run(loop);
}

} // namespace troupe
