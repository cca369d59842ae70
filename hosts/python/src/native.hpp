#pragma once

#include "host.hpp"

namespace troupe::python {

/// Makes the module `native`, which troupe_host/native.pyi declares, and runs the package over it.
void open_package(Host& host);

/// A function of that module, which takes exactly `Count` arguments and may call Troupe.
template <Object (*Function)(Host&, Arguments), Py_ssize_t Count, bool NeedsAccess = true>
PyMethodDef native_function(const char* name) {
    const auto call = +[](PyObject* self, PyObject* const* arguments, Py_ssize_t count) {
        return giving_object([&] {
            Host& host = *unbox<std::shared_ptr<Host>>(self);
            if (count != Count) {
                raise(PyExc_TypeError, "expected " + std::to_string(Count) + " arguments");
            }
            if constexpr (NeedsAccess) {
                host.expect_access();
            }
            return Function(host, Arguments(arguments, Count));
        });
    };
    return {name, as_method(call), METH_FASTCALL, nullptr};
}

/// Each makes its classes, and returns its functions, which last as long as the process.
[[nodiscard]] std::span<PyMethodDef> open_places(Host& host);
[[nodiscard]] std::span<PyMethodDef> open_batches(Host& host);

} // namespace troupe::python
