#pragma once

#include "instance.hpp"

namespace troupe::php {

/// One entry into an instance's code, for as long as it lives. Calls nest. The engine's mutex must
/// be held.
class Call {
public:
    enum class Services : std::uint8_t { open, closed };

    explicit Call(Instance& instance, Services services = Services::open);
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;
    ~Call();

    /// The innermost; null if there is none.
    [[nodiscard]] static Call* current() { return innermost; }

    /// Runs PHP code, and returns however that ends. A fatal error jumps out of `body`, and leaks
    /// what it holds.
    template <class Body>
    void run(const Body& body) {
        protect([](const void* data) { (*static_cast<const Body*>(data))(); }, &body);
    }

    /// Tidies up after the code that was run, and gives its first failure, if any.
    [[nodiscard]] std::optional<host::Failure>& finish();

    /// Fails the call, and lets it go on.
    void blame(host::Failure failure);

    /// Holds a reference to a closure until the call finishes.
    void hold(std::int64_t reference) { held_.push_back(reference); }

    [[nodiscard]] Instance& instance() const { return instance_; }
    [[nodiscard]] const TroupeRuntime& runtime() const { return runtime_; }
    [[nodiscard]] bool has_services() const { return services_ == Services::open; }

    /// Once, as the engine starts.
    static void intercept_errors();

private:
    /// What a fatal error leaves wrong.
    struct Snapshot {
        zend_vm_stack stack = EG(vm_stack);
        zval* stack_top = EG(vm_stack_top);
        zend_fiber_context* fiber = EG(current_fiber_context);
        zend_error_handling_t error_handling = EG(error_handling);
        zend_uchar flags = EG(flags);
        bool collector_paused = gc_protected();
    };

    static void on_error(int type, zend_string* file, std::uint32_t line, zend_string* message);
    static int on_exit(zend_execute_data* frame);

    void protect(void (*body)(const void*), const void* data);
    void take_exception();
    void recover();
    void limit_memory() const;

    static inline Call* innermost = nullptr;

    Instance& instance_;
    const TroupeRuntime& runtime_;
    Services services_;
    Call* outer_;

    /// The foot of this call's stack. It hides the outer call's frames, and keeps PHP from treating
    /// an exception that gets this far as the end of the request.
    zend_execute_data foot_{};
    zend_execute_data* outer_frame_;
    zend_fiber* outer_fiber_;
    HashTable* outer_autoloads_;
    int outer_buffers_;
    Snapshot before_;

    zend_execute_data* failed_frame_ = nullptr;
    std::optional<host::Failure> failure_;
    std::vector<std::int64_t> held_;
};

} // namespace troupe::php
