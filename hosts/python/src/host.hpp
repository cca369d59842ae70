// One world's share of the interpreter. What must be fast, or must be C, is here in C++. The rest
// is the package troupe_host, which runs afresh for each world over the module that native.cpp
// makes.
#pragma once

#include "interpreter.hpp"
#include "loops.hpp"
#include "values.hpp"

#include <host/failure.hpp>
#include <host/references.hpp>

#include <optional>
#include <thread>
#include <tuple>

struct TroupeHostState {};

namespace troupe::python {

/// What script code may do during one call from Troupe.
enum class Access : std::uint8_t {
    full,
    print_only, ///< The world may be in the middle of a change.
    none,       ///< The world may be going away. Output waits for a later call.
};

/// An address, a lane, a number of rows, and whether they are writable.
using ArrayKey = std::tuple<const std::byte*, const Lane*, std::size_t, bool>;

/// Python objects outlive worlds, in other threads and in libraries. Those that need the host share
/// it, and find it closed.
class Host : public TroupeHostState, public std::enable_shared_from_this<Host> {
public:
    /// Everything of Python's that the host holds.
    struct Objects {
        Object native;
        Object session; ///< The module of that name.
        Object error;
        Object path_type;
        Object subscription_type;
        Object opaque_type;
        Object place_type;
        Object field_type;
        Object terms_type;
        Object loop_type;
        Object batch_type;
        Object column_type;
        Object lease_type;
        Object array_type; ///< This and the next are NumPy's, once it has been needed.
        Object as_array;
        std::map<ArrayKey, Object> private_arrays;
        Object component_key;
        std::vector<Object> hook_names;
    };

    explicit Host(const TroupeRuntime& offered) : runtime(offered) {}

    /// Throws std::runtime_error if it cannot. The host then owns itself until `close`.
    static Host& open(const TroupeRuntime& runtime);
    void close();

    /// The one whose call is innermost on this thread, or null.
    [[nodiscard]] static Host* running();

    /// Runs the body of a call from Troupe, on any thread, and returns what it raised.
    template <class Body>
    const TroupeFailure* enter(Access access, Body body) noexcept {
        if (Py_IsInitialized() == 0) [[unlikely]] {
            return report_finalized();
        }

        const Gil gil;
        const Visit visit(*this, access);
        try {
            body();
            return nullptr;
        } catch (...) {
            raise_current();
            return explain_exception();
        }
    }

    /// Whether the code that is running may call Troupe.
    [[nodiscard]] bool accessible() const { return open_to_ == std::this_thread::get_id(); }

    void expect_access() const {
        if (!accessible()) [[unlikely]] {
            refuse_access();
        }
    }

    /// Bars Troupe to the finalizers that any allocation can set off, while its results are read.
    class Barrier {
    public:
        explicit Barrier(Host& host) : host_(host), open_to_(std::exchange(host.open_to_, {})) {}
        Barrier(const Barrier&) = delete;
        Barrier& operator=(const Barrier&) = delete;
        ~Barrier() { host_.open_to_ = open_to_; }

    private:
        Host& host_;
        std::thread::id open_to_;
    };

    /// These raise `troupe.Error`: with that message, and with the one that Troupe left.
    [[noreturn]] void fail(const std::string& message) const;
    [[noreturn]] void raise_refusal() const { fail(runtime.error(runtime.context)); }

    /// From any thread. What cannot be printed now waits until it can.
    void print(std::string_view text);

    /// Drops a reference when the outermost call next ends. Needs no GIL, and runs no finalizer.
    void drop_later(PyObject* object) { garbage_.push_back(object); }

    /// How many calls from Troupe are in progress.
    [[nodiscard]] int depth() const { return depth_; }

    /// Only for use while `accessible`.
    const TroupeRuntime& runtime;

    Objects objects;
    host::References<PyObject*> references;
    std::optional<Outgoing> last_result;
    Loops loops{*this};

private:
    class Visit {
    public:
        Visit(Host& host, Access access);
        Visit(const Visit&) = delete;
        Visit& operator=(const Visit&) = delete;
        ~Visit();

    private:
        Host& host_;
        Host* outer_host_;
        std::thread::id outer_open_to_;
        std::thread::id outer_printer_;
    };

    [[noreturn]] void refuse_access() const;
    const TroupeFailure* explain_exception() noexcept;
    const TroupeFailure* report_finalized() noexcept;
    void drop_garbage();
    void print_waiting();

    std::shared_ptr<Host> self_;
    std::thread::id open_to_;
    std::thread::id printer_;
    int depth_ = 0;
    std::string waiting_output_;
    std::vector<PyObject*> garbage_;
    host::FailureSlot failure_;
};

} // namespace troupe::python
