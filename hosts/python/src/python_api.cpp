#include "python_api.hpp"

#include <new>
#include <stdexcept>

namespace troupe::python {

void raise(PyObject* type, const std::string& message) {
    PyErr_SetObject(type, string_from(message).get());
    throw Raised();
}

void raise_current() noexcept {
    try {
        throw;
    } catch (const Raised&) {
        return;
    } catch (const std::bad_alloc&) {
        PyErr_NoMemory();
    } catch (const std::exception& error) {
        PyErr_SetString(PyExc_RuntimeError, error.what());
    }
}

Object string_from(std::string_view text) {
    // NOLINTNEXTLINE(bugprone-suspicious-stringview-data-usage): the size goes with it.
    return Object::own(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "surrogateescape"));
}

std::string_view utf8_of(PyObject* string) {
    Py_ssize_t size = 0;
    const char* text = PyUnicode_AsUTF8AndSize(string, &size);
    if (text == nullptr) {
        throw Raised();
    }
    return {text, static_cast<std::size_t>(size)};
}

std::int64_t integer_of(PyObject* number) {
    const std::int64_t integer = PyLong_AsLongLong(number);
    if (integer == -1 && PyErr_Occurred() != nullptr) {
        throw Raised();
    }
    return integer;
}

} // namespace troupe::python
