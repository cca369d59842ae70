#pragma once

#include "heap.hpp"

#include <troupe/script/abi.h>

#include <quickjs.h>

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

namespace troupe::javascript {

/// Makes a QuickJS context, and stops its code when time or memory runs out.
class Budget {
public:
    explicit Budget(const TroupeRuntime& runtime);
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;

    /// It has no built-in objects yet, and lasts as long as this.
    [[nodiscard]] JSContext* context() const { return context_; }

    /// Until this, the host's own start is not held to the budget.
    void enforce();

    /// May be called from any thread.
    void interrupt();

    /// Whether the running callback has to end. From then until `excuse`, no function can be called
    /// and no loop goes round.
    [[nodiscard]] bool spent() { return alarmed_.load(std::memory_order_relaxed) && review(); }

    /// Lets code run again, and says why it was stopped.
    std::string excuse();

private:
    enum class Cause : std::uint8_t { none, time, memory };

    static void* resize(JSMallocState* state, void* memory, std::size_t size);
    bool admit(std::size_t growth);
    bool refuse(Cause cause);
    bool review();
    void find_countdown();
    void raise_alarm();

    const TroupeRuntime& runtime_;
    Heap heap_;
    JSContext* context_ = nullptr;
    std::size_t limit_ = SIZE_MAX / 2;
    Cause cause_ = Cause::none;
    std::optional<int> grace_; ///< After a refusal, the allocations left before the next review.

    std::atomic<bool> alarmed_ = false;    ///< Whether there is something to review.
    std::atomic<unsigned> unanswered_ = 0; ///< Interrupts since the last review.

    int no_countdown_ = 0;
    int* countdown_ = &no_countdown_;
};

} // namespace troupe::javascript
