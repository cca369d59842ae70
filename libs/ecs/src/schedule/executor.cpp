#include <troupe/ecs/executor.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <memory>
#include <mutex>
#include <thread>
#include <utility>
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
/// threads join in. While it waits for them it takes only jobs of loops nested in its own, so a
/// nested call can never wait for a thread that is waiting for it.
struct ThreadPool::State {
    /// Its jobs are divided into a share for each thread, and one that finishes its own goes on
    /// to the others'. So a thread reads memory in one stream, and much the same memory each frame.
    struct Loop {
        struct alignas(64) Share {
            std::atomic<std::size_t> next;
            std::size_t end;
        };

        Loop(std::size_t count, FunctionRef<void(std::size_t)> body, std::size_t threads)
            : job(body), share_count(std::min(threads, shares.size())) {
            for (std::size_t i = 0; i < share_count; ++i) {
                shares[i].next = count * i / share_count;
                shares[i].end = count * (i + 1) / share_count;
            }
        }

        void work() {
            const Loop* interrupted = std::exchange(running, this);
            for (std::size_t turn = 0; turn < share_count; ++turn) {
                Share& share = shares[(thread_number + turn) % share_count];
                for (std::size_t i = share.next++; i < share.end; i = share.next++) {
                    job(i);
                }
            }

            running = interrupted;
            handed_out = true;
        }

        /// Every loop is within the null one.
        bool is_within(const Loop* other) const {
            return outer == other || (outer != nullptr && outer->is_within(other));
        }

        std::array<Share, 16> shares;
        FunctionRef<void(std::size_t)> job;
        std::size_t share_count;
        std::atomic<bool> handed_out = false;

        /// The loop whose job started this one.
        const Loop* outer = running;
        std::size_t helpers = 0;
        Loop* earlier = nullptr;
    };

    static inline thread_local const Loop* running = nullptr;
    static inline thread_local std::size_t thread_number = 0;

    State() = default;
    State(const State&) = delete;
    State& operator=(const State&) = delete;

    ~State() {
        std::unique_lock lock(mutex);
        stopping = true;
        announce();
        lock.unlock();

        for (std::thread& thread : threads) {
            thread.join();
        }
    }

    // These three are called with the lock held.

    void announce() {
        ++news;
        has_news.notify_all();
    }

    /// A frame's loops come microseconds apart, and waking a thread takes longer than that, so it
    /// stays awake for a while first.
    void await_news(std::unique_lock<std::mutex>& lock) {
        using namespace std::chrono;
        const std::uint64_t heard = news;

        lock.unlock();
        for (const auto bedtime = steady_clock::now() + 100us;
             news == heard && steady_clock::now() < bedtime;) {
            std::this_thread::yield();
        }
        lock.lock();

        has_news.wait(lock, [&] { return news != heard; });
    }

    void help_or_wait(std::unique_lock<std::mutex>& lock, const Loop* within) {
        Loop* loop = latest;
        while (loop != nullptr && (loop->handed_out || !loop->is_within(within))) {
            loop = loop->earlier;
        }
        if (loop == nullptr) {
            await_news(lock);
            return;
        }

        ++loop->helpers;
        lock.unlock();
        loop->work();
        lock.lock();

        if (--loop->helpers == 0) {
            announce();
        }
    }

    void serve(std::size_t number) {
        thread_number = number;
        std::unique_lock lock(mutex);
        while (!stopping) {
            help_or_wait(lock, nullptr);
        }
    }

    void run(Loop& loop) {
        std::unique_lock lock(mutex);
        loop.earlier = std::exchange(latest, &loop);
        announce();

        lock.unlock();
        loop.work();
        lock.lock();

        while (loop.helpers != 0) {
            help_or_wait(lock, &loop);
        }

        Loop** referrer = &latest;
        while (*referrer != &loop) {
            referrer = &(*referrer)->earlier;
        }
        *referrer = loop.earlier;
    }

    std::mutex mutex;
    std::condition_variable has_news;
    /// Counts the loops that have started, and those that their last helper has left.
    std::atomic<std::uint64_t> news = 0;
    Loop* latest = nullptr;
    bool stopping = false;
    std::vector<std::thread> threads;
};

ThreadPool::ThreadPool(std::size_t threads) {
    auto state = std::make_unique<State>();

    const std::size_t wanted = threads != 0 ? threads : std::thread::hardware_concurrency();
    for (std::size_t started = 1; started < wanted; ++started) {
        state->threads.emplace_back([shared = state.get(), started] { shared->serve(started); });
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

    State::Loop loop(count, job, concurrency());
    state_->run(loop);
}

} // namespace troupe
