#include "host.hpp"

#include "native.hpp"

#include <stdexcept>

namespace troupe::python {

namespace {

thread_local Host* innermost_host = nullptr;

/// Clears the exception that is set, and returns it with its traceback.
Object take_exception() {
    PyObject* type = nullptr;
    PyObject* value = nullptr;
    PyObject* traceback = nullptr;
    PyErr_Fetch(&type, &value, &traceback);
    PyErr_NormalizeException(&type, &value, &traceback);

    if (traceback != nullptr) {
        PyException_SetTraceback(value, traceback);
    }

    Object exception = Object::share(value != nullptr ? value : Py_None);
    Py_XDECREF(type);
    Py_XDECREF(value);
    Py_XDECREF(traceback);
    return exception;
}

/// For when the package cannot do better. Clears the exception.
std::string plain_words_for(const Object& exception) {
    PyErr_Clear();
    try {
        return std::string(utf8_of(Object::own(PyObject_Repr(exception.get())).get()));
    } catch (const Raised&) {
        PyErr_Clear();
        return Py_TYPE(exception.get())->tp_name;
    }
}

} // namespace

Host& Host::open(const TroupeRuntime& runtime) {
    start_interpreter();
    const auto host = std::make_shared<Host>(runtime);
    host->self_ = host;

    const TroupeFailure* failure = host->enter(Access::none, [&] { open_package(*host); });
    if (failure != nullptr) {
        host->close();
        throw std::runtime_error(failure->message);
    }
    return *host;
}

void Host::close() {
    // If the program has finalized its interpreter, the objects have gone with it.
    if (Py_IsInitialized() == 0) {
        return;
    }

    const Gil gil;
    const std::shared_ptr<Host> last = std::move(self_);
    enter(Access::none, [&] {
        last_result.reset();
        drop_garbage();
        if (objects.session) {
            objects.session.attribute("close")();
        }
    });

    // Scripts are cycles of functions and their globals, which may hold files that are unflushed.
    enter(Access::none, [&] {
        std::exchange(objects, {});
        PyGC_Collect();
    });
}

Host* Host::running() {
    return innermost_host;
}

Host::Visit::Visit(Host& host, Access access)
    : host_(host),
      outer_host_(std::exchange(innermost_host, &host)),
      outer_open_to_(host.open_to_),
      outer_printer_(host.printer_) {
    const std::thread::id thread = std::this_thread::get_id();
    host.open_to_ = access == Access::full ? thread : std::thread::id();
    host.printer_ = access != Access::none ? thread : std::thread::id();
    ++host.depth_;
}

Host::Visit::~Visit() {
    host_.open_to_ = {};
    host_.loops.end_callback();
    if (host_.depth_ == 1) {
        host_.drop_garbage();
    }
    host_.print_waiting();

    --host_.depth_;
    host_.open_to_ = outer_open_to_;
    host_.printer_ = outer_printer_;
    innermost_host = outer_host_;
}

void Host::drop_garbage() {
    while (!garbage_.empty()) {
        PyObject* object = garbage_.back();
        garbage_.pop_back();
        Py_DECREF(object);
    }
}

void Host::fail(const std::string& message) const {
    raise(objects.error ? objects.error.get() : PyExc_RuntimeError, message);
}

void Host::refuse_access() const {
    if (!self_) {
        fail("the world that this belongs to has gone");
    }
    if (innermost_host == this) {
        fail("Troupe cannot be called while it copies, saves or frees a script's object");
    }
    fail("Troupe can be called only from a callback of this world, on the thread that runs it");
}

void Host::print(std::string_view text) {
    if (self_) {
        waiting_output_ += text;
        print_waiting();
    }
}

void Host::print_waiting() {
    if (!waiting_output_.empty() && printer_ == std::this_thread::get_id()) {
        const std::string text = std::exchange(waiting_output_, {});
        runtime.print(runtime.context, text.data(), text.size());
    }
}

const TroupeFailure* Host::report_finalized() noexcept {
    return failure_.report({.message = "the program has finalized Python"});
}

const TroupeFailure* Host::explain_exception() noexcept {
    host::Failure failure;
    {
        // Letting go of the frames can end a loop, and so run other callbacks that fail.
        const Object exception = take_exception();
        try {
            const Object session = objects.session ? objects.session : Object::none();
            const Object parts = session.attribute("explain")(exception);
            const auto part = [&](int index) { return PyTuple_GetItem(parts.get(), index); };

            failure = {.path = std::string(utf8_of(part(0))),
                       .line = static_cast<std::uint32_t>(integer_of(part(1))),
                       .message = std::string(utf8_of(part(2))),
                       .trace = std::string(utf8_of(part(3))),
                       .column = static_cast<std::uint32_t>(integer_of(part(4)))};
        } catch (...) {
            failure.message = plain_words_for(exception);
        }
    }
    return failure_.report(std::move(failure));
}

} // namespace troupe::python
