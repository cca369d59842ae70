#include "call.hpp"

#include <cxxabi.h>
#include <platform/libraries.hpp>
#include <unwind.h>

#include <algorithm>
#include <cstdlib>
#include <exception>
#include <utility>

/// An exception is first offered to each frame's personality routine, with the stack still whole.
/// This one takes none, and so learns for nothing where each that leaves a script was thrown.
extern "C" __attribute__((visibility("hidden"), used)) _Unwind_Reason_Code troupe_witness_throw(
    int, _Unwind_Action phase, _Unwind_Exception_Class, _Unwind_Exception*, _Unwind_Context*) {
    if ((phase & _UA_SEARCH_PHASE) != 0) {
        troupe::native::Call::current()->note_throw();
    }
    return _URC_CONTINUE_UNWIND;
}

namespace troupe::native {

namespace {

thread_local Call* innermost = nullptr;
thread_local std::pmr::monotonic_buffer_resource* used_scratch = nullptr;

std::terminate_handler previous_terminate = nullptr;

// A sanitizer would give it a personality routine of its own.
__attribute__((noinline, no_sanitize("address", "thread"))) void
witnessed(void (*body)(const void*), const void* data) {
    body(data);

    // 0x1b says that the address is relative and 32 bits wide. Coming last, this also keeps the
    // call above from becoming a jump.
    __asm__ volatile(".cfi_personality 0x1b, troupe_witness_throw");
}

/// Of the exception being handled.
std::string describe_exception() {
    try {
        throw;
    } catch (const std::exception& error) {
        return error.what();
    } catch (const std::string& text) {
        return text;
    } catch (const char* text) {
        return text != nullptr ? text : "a null pointer was thrown";
    } catch (...) {
        const std::type_info* type = abi::__cxa_current_exception_type();
        const std::unique_ptr<char, void (*)(void*)> name(
            abi::__cxa_demangle(type != nullptr ? type->name() : "", nullptr, nullptr, nullptr),
            std::free);
        return std::string("an exception of type ") + (name ? name.get() : "?") + " was thrown";
    }
}

} // namespace

Call::Call(Instance& instance, Services services)
    : instance_(instance),
      outer_(std::exchange(innermost, this)),
      interrupted_(std::exchange(instance.image->running, &instance)),
      outer_thread_(instance.image->thread) {
    instance.image->make_resident(&instance);
    const void* thread = services == Services::open ? TROUPE_THIS_THREAD : nullptr;
    __atomic_store_n(&instance.image->thread, thread, __ATOMIC_RELAXED);
}

Call::~Call() {
    Image& image = *instance_.image;
    __atomic_store_n(&image.thread, outer_thread_, __ATOMIC_RELAXED);
    image.running = interrupted_;
    if (interrupted_ != nullptr) {
        image.make_resident(interrupted_);
    }

    innermost = outer_;
    if (outer_ == nullptr && used_scratch != nullptr) {
        std::exchange(used_scratch, nullptr)->release();
    }
}

Call* Call::current() {
    return innermost;
}

Call* Call::current_in(const TroupeLink* link) {
    return innermost != nullptr && innermost->instance_.image.get() == link ? innermost : nullptr;
}

std::pmr::memory_resource& Call::scratch() {
    thread_local std::pmr::monotonic_buffer_resource memory;
    used_scratch = &memory;
    return memory;
}

void Call::protect(void (*body)(const void*), const void* data) {
    const std::exception_ptr handled_before = std::current_exception();
    stack_limit_ = __builtin_frame_address(0);

    if (setjmp(escape_) != 0) {
        // The jump may have left handlers open.
        while (std::current_exception() && std::current_exception() != handled_before) {
            abi::__cxa_end_catch();
        }
        return;
    }

    try {
        witnessed(body, data);
    } catch (...) {
        if (!fault_) {
            fault_ = {describe_exception(), std::move(thrown_from_)};
        }
    }
}

std::optional<Fault>& Call::finish() {
    while (!held_.empty() || !instance_.spent.empty()) {
        for (const std::int64_t reference : std::exchange(held_, {})) {
            instance_.closures.let_go(reference);
        }
        for (const Ending& drop : std::exchange(instance_.spent, {})) {
            run([&] { drop.function(drop.data); });
        }
    }

    if (!fault_ && instance_.image->has_stray()) {
        fault_ = instance_.image->take_stray();
    }
    return fault_;
}

void Call::blame(const char* message) {
    if (!fault_) {
        fault_ = {message, instance_.image->stack_below(stack_limit_)};
    }
}

void Call::abandon(const char* message) {
    blame(message);
    std::longjmp(escape_, 1);
}

bool Call::is_in_service() const {
    const void* troupe = platform::module_of(instance_.runtime.print).base;
    return std::ranges::any_of(return_addresses(stack_limit_), [&](const void* address) {
        return platform::module_of(address).base == troupe;
    });
}

void Call::intercept_terminate() {
    static std::once_flag once;
    std::call_once(once, [] {
        previous_terminate = std::set_terminate([] {
            // Troupe's own frames cannot be jumped over.
            if (innermost != nullptr && !innermost->is_in_service()) {
                const std::string cause =
                    std::current_exception() ? ": " + describe_exception() : "";
                innermost->blame(("std::terminate was called" + cause).c_str());
            } else {
                previous_terminate();
            }
            innermost->abandon("");
        });
    });
}

} // namespace troupe::native
