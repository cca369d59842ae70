// QuickJS counts calls and jumps, asks its interrupt handler at every ten thousandth, and then
// throws what `catch` and `finally` do not see. That is not enough. Ten thousand sorts of a long
// array take minutes, and a promise or an async function turns even that exception into a
// rejection, and carries on.
//
// Both are mended by having the handler asked at the very next call or jump: when a callback is
// overdue, when memory passes the budget, and again each time that it has said to stop. QuickJS has
// no function for that, so its countdown is found by watching the context, and set to zero.

#include "budget.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>
#include <span>
#include <utility>
#include <vector>

namespace troupe::javascript {

namespace {

// Memory may pass the budget by this much, until the handler has collected the garbage.
constexpr std::size_t overdraft = std::size_t{64} << 20;

// So many interrupts with no review mean that a built-in function is looping. It is then refused
// its next allocation, which is the only way to reach it.
constexpr unsigned most_unanswered = 3;

// Enough, after a refusal, to make the error that says where it happened.
constexpr int allocations_of_grace = 10000;

// A quarter of what a thread usually has.
constexpr std::size_t stack_budget = std::size_t{2} << 20;

} // namespace

Budget::Budget(const TroupeRuntime& runtime) : runtime_(runtime) {
    static constexpr JSMallocFunctions allocator{
        .js_malloc = [](JSMallocState* state,
                        std::size_t size) { return resize(state, nullptr, size); },
        .js_free = [](JSMallocState* state, void* memory) { resize(state, memory, 0); },
        .js_realloc = resize,
        .js_malloc_usable_size = Heap::size_of};

    JSRuntime* engine = JS_NewRuntime2(&allocator, this);
    context_ = engine != nullptr ? JS_NewContextRaw(engine) : nullptr;
    if (context_ == nullptr) {
        throw std::bad_alloc();
    }
    JS_SetMaxStackSize(engine, stack_budget);
}

void Budget::enforce() {
    find_countdown();
    limit_ = runtime_.memory_budget;
    JS_SetInterruptHandler(
        JS_GetRuntime(context_),
        [](JSRuntime*, void* self) { return static_cast<Budget*>(self)->spent() ? 1 : 0; }, this);
}

void Budget::find_countdown() {
    const std::span words(reinterpret_cast<int*>(context_),
                          js_malloc_usable_size(context_, context_) / sizeof(int));

    // Even an attempt to call `undefined` is counted. The first may start the count afresh.
    const auto call_and_look = [&] {
        JS_Call(context_, JS_UNDEFINED, JS_UNDEFINED, 0, nullptr);
        JS_FreeValue(context_, JS_GetException(context_));
        return std::vector(words.begin(), words.end());
    };
    const std::array looks{call_and_look(), call_and_look(), call_and_look(), call_and_look(),
                           call_and_look()};

    for (std::size_t index = 0; index < words.size(); ++index) {
        const auto falls = [&](std::size_t look) {
            return std::int64_t{looks[look][index]} - looks[look + 1][index] == 1;
        };
        if ((falls(0) && falls(1)) || (falls(2) && falls(3))) {
            countdown_ = &words[index];
            return;
        }
    }
}

void Budget::raise_alarm() {
    alarmed_.store(true, std::memory_order_relaxed);

    // The running thread may overwrite this, but only in a loop that will soon count down anyway.
    std::atomic_ref(*countdown_).store(0, std::memory_order_relaxed);
}

void Budget::interrupt() {
    unanswered_.fetch_add(1, std::memory_order_relaxed);
    raise_alarm();
}

bool Budget::review() {
    alarmed_.store(false, std::memory_order_relaxed);
    unanswered_.store(0, std::memory_order_relaxed);
    grace_.reset();

    if (cause_ == Cause::none && runtime_.overdue(runtime_.context) != 0) {
        cause_ = Cause::time;
    } else if (cause_ == Cause::none && heap_.used() > limit_) {
        JS_RunGC(JS_GetRuntime(context_));
        cause_ = heap_.used() > limit_ ? Cause::memory : Cause::none;
    }

    if (cause_ != Cause::none) {
        raise_alarm();
    }
    return cause_ != Cause::none;
}

std::string Budget::excuse() {
    std::array<char, 128> text{};
    if (std::exchange(cause_, Cause::none) == Cause::memory) {
        std::snprintf(text.data(), text.size(),
                      "stopped: scripts exceeded their memory budget of %g MiB",
                      static_cast<double>(limit_) / (1 << 20));
    } else {
        std::snprintf(text.data(), text.size(),
                      "stopped: one callback exceeded its time budget of %g s",
                      runtime_.time_budget);
    }

    alarmed_.store(false, std::memory_order_relaxed);
    grace_.reset();
    return text.data();
}

void* Budget::resize(JSMallocState* state, void* memory, std::size_t size) {
    Budget& self = *static_cast<Budget*>(state->opaque);
    const std::size_t held = size != 0 ? Heap::size_of(memory) : 0;
    if (size > held && !self.admit(size - held)) {
        return nullptr;
    }

    void* resized = self.heap_.resize(memory, size);
    state->malloc_size = self.heap_.used(); // Paces the collector.
    return resized;
}

bool Budget::admit(std::size_t growth) {
    // A built-in function may ignore a refusal, and loop on.
    if (grace_) [[unlikely]] {
        if (*grace_ == 0) {
            return false;
        }
        --*grace_;
    } else if (unanswered_.load(std::memory_order_relaxed) >= most_unanswered) [[unlikely]] {
        unanswered_.store(0, std::memory_order_relaxed);
        if (runtime_.overdue(runtime_.context) != 0) {
            return refuse(Cause::time);
        }
    }

    const std::size_t used = heap_.used();
    if (growth <= limit_ && used + growth <= limit_) [[likely]] {
        return true;
    }

    raise_alarm();
    return (growth <= limit_ && used + growth <= limit_ + overdraft) || refuse(Cause::memory);
}

bool Budget::refuse(Cause cause) {
    cause_ = cause_ == Cause::none ? cause : cause_;
    grace_ = grace_.value_or(allocations_of_grace);
    raise_alarm();
    return false;
}

} // namespace troupe::javascript
