#pragma once

#include "instance.hpp"

#include <csetjmp>
#include <optional>

namespace troupe::native {

/// One entry into a script's code, for as long as it lives. Calls nest.
class Call {
public:
    enum class Services : std::uint8_t { open, closed };

    explicit Call(Instance& instance, Services services = Services::open);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    /// The innermost on this thread; null if there is none.
    [[nodiscard]] static Call* current();

    /// The same, if it runs that library.
    [[nodiscard]] static Call* current_in(const TroupeLink* link);

    /// Memory that lasts until this thread's outermost call ends.
    [[nodiscard]] static std::pmr::memory_resource& scratch();

    /// Runs script code, and returns however that ends. `body` may be jumped out of, so it must
    /// hold nothing that has a destructor.
    template <class Body>
    void run(const Body& body) {
        protect([](const void* data) { (*static_cast<const Body*>(data))(); }, &body);
    }

    /// Tidies up after the code that was run, and gives its first fault, if any.
    [[nodiscard]] std::optional<Fault>& finish();

    [[nodiscard]] bool failed() const { return fault_.has_value(); }

    /// Fails the call at the script's current place, and lets it go on.
    void blame(const char* message);

    /// The same, but leaves `run` at once. As with `exit`, no local object is destroyed.
    [[noreturn]] void abandon(const char* message);

    /// Holds a reference to a closure until the call finishes.
    void hold(std::int64_t reference) { held_.push_back(reference); }

    [[nodiscard]] Instance& instance() const { return instance_; }

    /// Makes std::terminate, when a script brings it about, fail that script's call. Otherwise it
    /// does as it did before.
    static void intercept_terminate();

    /// For the unwinder, which has found no handler in the script and has not yet left it.
    void note_throw() { thrown_from_ = instance_.image->stack_below(stack_limit_); }

private:
    void protect(void (*body)(const void*), const void* data);
    [[nodiscard]] bool is_in_service() const;

    Instance& instance_;
    Call* outer_;
    Instance* interrupted_;
    const void* outer_thread_;

    std::jmp_buf escape_;
    const void* stack_limit_ = nullptr;
    Stack thrown_from_;
    std::optional<Fault> fault_;
    std::vector<std::int64_t> held_;
};

} // namespace troupe::native
