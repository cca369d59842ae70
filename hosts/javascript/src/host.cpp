#include "host.hpp"

#include "natives.hpp"

namespace troupe::javascript {

Host::Host(const TroupeRuntime& offered)
    : runtime(offered),
      budget(offered),
      context(add_built_ins(budget.context())),
      failures(context),
      columns(context) {
    JS_SetContextOpaque(context, this);
    open_library(*this);
    budget.enforce();
}

void Host::run_jobs() const {
    JSContext* ignored = nullptr;
    while (const int status = JS_ExecutePendingJob(JS_GetRuntime(context), &ignored)) {
        // A job reports to its promise. Only a spent budget comes out here.
        if (status < 0) {
            JS_FreeValue(context, JS_GetException(context));
        }
    }
}

// There is one queue of jobs. If those of an outer callback are waiting, they must not run in the
// middle of it, so the inner one leaves its own to run with them.
Host::Callback Host::begin_callback() noexcept {
    JSRuntime* engine = JS_GetRuntime(context);
    if (depth_++ == 0) {
        JS_UpdateStackTop(engine);
        return {failures.rejection_count(), true};
    }
    return {failures.rejection_count(), JS_IsJobPending(engine) == 0};
}

const TroupeFailure* Host::end_callback(Callback callback, bool threw) noexcept {
    static constexpr TroupeFailure unknown{"", 0, "an error that could not be described", ""};
    const TroupeFailure* result = nullptr;

    try {
        std::optional<Exception> exception;
        if (threw) {
            // A review lets memory be allocated again.
            static_cast<void>(budget.spent());
            exception = failures.take_exception();
        }
        if (callback.owns_jobs) {
            run_jobs();
        }
        if (callback.owns_jobs && failures.rejection_count() != callback.earlier_rejections) {
            std::optional<Exception> rejection =
                failures.take_rejection(callback.earlier_rejections);
            exception = threw ? std::move(exception) : std::move(rejection);
        }

        if (exception || budget.spent()) [[unlikely]] {
            result = reported_.report(describe(exception.value_or(Exception()), !threw));
        }
    } catch (...) {
        budget.excuse();
        result = &unknown;
    }

    columns.recall_callback(depth_--);
    return result;
}

host::Failure Host::describe(const Exception& exception, bool was_rejection) {
    std::string message = "something was thrown that cannot be shown";
    if (!budget.spent()) {
        // Showing a value may run the script's own code, which may start anything.
        const std::uint64_t earlier_rejections = failures.rejection_count();
        try {
            const JSValue flag = JS_NewBool(context, was_rejection ? 1 : 0);
            message = to_text(context, library.describe_error({exception.value, flag}));
        } catch (const Thrown&) {
            static_cast<void>(failures.take_exception());
        }

        if (depth_ == 1) {
            run_jobs();
            static_cast<void>(failures.take_rejection(earlier_rejections));
        }
    }

    host::Failure failure = failures.locate(exception);
    failure.message = budget.spent() ? budget.excuse() : std::move(message);
    return failure;
}

} // namespace troupe::javascript
