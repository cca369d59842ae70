#pragma once

#include "budget.hpp"
#include "columns.hpp"
#include "crossing.hpp"
#include "failures.hpp"
#include "files.hpp"

#include <host/references.hpp>

/// The ABI's opaque state is the host.
struct TroupeHostState {};

namespace troupe::javascript {

/// What library/host.js exports for the host to use.
struct Library {
    Value check;
    Value instantiate;
    Value settle_definitions;
    Value describe_error;
    Value to_plain;
    Value path_of;
    Value subscription_of;
    Value tagged_prototype;
    Value object_prototype;
};

/// One QuickJS context, shared by all the scripts of one world.
class Host : public TroupeHostState {
public:
    /// Throws if it cannot start.
    explicit Host(const TroupeRuntime& offered);
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;

    static Host& of(JSContext* context) {
        return *static_cast<Host*>(JS_GetContextOpaque(context));
    }

    /// Runs one callback under the budget: `body`, which may throw, and then the jobs of promises.
    template <class Body>
    const TroupeFailure* protect(Body body) noexcept {
        const Callback callback = begin_callback();
        return end_callback(callback, JS_IsException(guarded(context, [&] {
                                body();
                                return Value();
                            })));
    }

    /// Runs jobs until there are none. Once the budget is spent, each is dropped.
    void run_jobs() const;

    /// How many callbacks are running, one inside another.
    [[nodiscard]] int depth() const { return depth_; }

    /// For a function of Troupe that answers 0 when it refuses.
    void expect_success(int status) const {
        if (status == 0) [[unlikely]] {
            raise(context, runtime.error(runtime.context));
        }
    }

    /// Raises if the world must not be touched, because Troupe is waiting for a result.
    void expect_freedom() const {
        if (answering) [[unlikely]] {
            raise(context, "a function that saves or copies a component cannot use the world");
        }
    }

    const TroupeRuntime& runtime;

    // The budget holds all memory, and so must outlast every value.
    Budget budget;
    JSContext* const context;

    Failures failures;
    Columns columns;
    Files files;
    Library library;
    host::References<Value> references;
    std::unique_ptr<Outgoing> last_result;
    bool answering = false;

private:
    struct Callback {
        std::uint64_t earlier_rejections;
        bool owns_jobs;
    };

    Callback begin_callback() noexcept;
    const TroupeFailure* end_callback(Callback callback, bool threw) noexcept;
    host::Failure describe(const Exception& exception, bool was_rejection);

    int depth_ = 0;
    host::FailureSlot reported_;
};

} // namespace troupe::javascript
