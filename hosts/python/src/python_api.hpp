// CPython's C API, with destructors and exceptions in place of counting and checking by hand.
// Everything here needs the GIL.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace troupe::python {

/// Thrown while a Python exception is set.
struct Raised {};

[[noreturn]] void raise(PyObject* type, const std::string& message);

/// Sets the Python exception that stands for the C++ one being handled.
void raise_current() noexcept;

/// One counted reference, or null.
class Object {
public:
    Object() = default;
    Object(const Object& other) : pointer_(Py_XNewRef(other.pointer_)) {}
    Object(Object&& other) noexcept : pointer_(other.release()) {}
    ~Object() { Py_XDECREF(pointer_); }

    Object& operator=(Object other) noexcept {
        std::swap(pointer_, other.pointer_);
        return *this;
    }

    /// Takes what a function of the API returned, and throws if that failed.
    static Object own(PyObject* result) {
        if (result == nullptr) [[unlikely]] {
            throw Raised();
        }
        return Object(result);
    }

    static Object share(PyObject* borrowed) { return Object(Py_XNewRef(borrowed)); }
    static Object none() { return share(Py_None); }

    explicit operator bool() const { return pointer_ != nullptr; }
    [[nodiscard]] PyObject* get() const { return pointer_; }
    PyObject* release() { return std::exchange(pointer_, nullptr); }

    [[nodiscard]] Object attribute(const char* name) const {
        return own(PyObject_GetAttrString(pointer_, name));
    }

    template <class... Objects>
    Object operator()(const Objects&... arguments) const {
        return own(PyObject_CallFunctionObjArgs(pointer_, arguments.get()..., nullptr));
    }

private:
    explicit Object(PyObject* owned) : pointer_(owned) {}

    PyObject* pointer_ = nullptr;
};

using Arguments = std::span<PyObject* const>;

/// Throws for the negative number by which a function of the API fails.
template <class Number>
Number checked(Number result) {
    if (result < 0) [[unlikely]] {
        throw Raised();
    }
    return result;
}

/// Bytes that are not UTF-8 become the surrogates that stand for them.
[[nodiscard]] Object string_from(std::string_view text);

/// Lasts as long as the string.
[[nodiscard]] std::string_view utf8_of(PyObject* string);

[[nodiscard]] std::int64_t integer_of(PyObject* number);

/// Holds back the exception that is set, if any, so that other Python code can run meanwhile.
class SetAside {
public:
    SetAside() { PyErr_Fetch(&type_, &value_, &traceback_); }
    SetAside(const SetAside&) = delete;
    SetAside& operator=(const SetAside&) = delete;
    ~SetAside() { PyErr_Restore(type_, value_, traceback_); }

private:
    PyObject* type_ = nullptr;
    PyObject* value_ = nullptr;
    PyObject* traceback_ = nullptr;
};

/// Runs the body of a function that Python calls, and that returns an object.
template <class Body>
PyObject* giving_object(Body body) noexcept {
    try {
        return body().release();
    } catch (...) {
        raise_current();
        return nullptr;
    }
}

/// The same, for one that returns 0 or -1.
template <class Body>
int giving_status(Body body) noexcept {
    try {
        body();
        return 0;
    } catch (...) {
        raise_current();
        return -1;
    }
}

/// A Python object that holds a C++ value.
template <class Value>
struct Box {
    PyObject header;
    Value value;
};

template <class Value>
Value& unbox(PyObject* object) {
    return reinterpret_cast<Box<Value>*>(object)->value;
}

inline PyTypeObject* as_type(const Object& type) {
    return reinterpret_cast<PyTypeObject*>(type.get());
}

/// `type` is, or derives from, a `box_type<Value>`.
template <class Value>
Object box(PyTypeObject* type, Value value) {
    Object made = Object::own(type->tp_alloc(type, 0));
    std::construct_at(&unbox<Value>(made.get()), std::move(value));
    return made;
}

template <class Pointer>
PyType_Slot slot(int number, Pointer* pointer) {
    return {number, reinterpret_cast<void*>(pointer)};
}

/// A class that only C++ can instantiate. `name` must be a literal.
template <class Value>
Object box_type(const char* name, std::vector<PyType_Slot> slots, unsigned flags = 0) {
    const destructor destroy = [](PyObject* object) {
        PyTypeObject* type = Py_TYPE(object);
        std::destroy_at(&unbox<Value>(object));
        type->tp_free(object);
        Py_DECREF(type);
    };
    slots.push_back(slot(Py_tp_dealloc, destroy));
    slots.push_back({});

    flags |= Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION;
    PyType_Spec specification{name, sizeof(Box<Value>), 0, flags, slots.data()};
    return Object::own(PyType_FromSpec(&specification));
}

/// For a PyMethodDef, whose flags say what kind of function it really holds.
template <class Function>
PyCFunction as_method(Function* function) {
    return reinterpret_cast<PyCFunction>(reinterpret_cast<void (*)()>(function));
}

} // namespace troupe::python
