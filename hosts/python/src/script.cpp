#include "script.hpp"

#include <array>

namespace troupe::python {

Script::Script(Host& host, const TroupeSource& source, const TroupeValue& entity_id,
               const TroupeValue& properties)
    : TroupeScript{0},
      host_(host),
      instance_(host.objects.session.attribute("Instance")(
          to_python(source), to_python(host, entity_id), to_python(host, properties))),
      globals_(instance_.attribute("globals")),
      self_(instance_.attribute("properties")) {
    find_hooks();
}

/// Null if there is no such function.
PyObject* Script::find(std::uint32_t hook) const {
    PyObject* function = PyDict_GetItem(globals_.get(), host_.objects.hook_names[hook].get());
    return function != Py_None ? function : nullptr;
}

void Script::find_hooks() {
    hooks = 0;
    for (std::uint32_t hook = 0; hook < host_.objects.hook_names.size(); ++hook) {
        PyObject* function = find(hook);
        if (function != nullptr && PyCallable_Check(function) == 0) {
            host_.fail(std::string("the hook ") + host_.runtime.hooks[hook].name +
                       " must be a function, not " + Py_TYPE(function)->tp_name);
        }
        hooks |= function != nullptr ? 1U << hook : 0;
    }
}

void Script::call(std::uint32_t hook, const TroupeValue* argument) {
    const Object function = Object::share(find(hook));
    if (!function) {
        return;
    }

    if (hook >= signatures_.size()) {
        signatures_.resize(hook + 1);
    }
    if (signatures_[hook].function.get() != function.get()) [[unlikely]] {
        const Object takes = host_.objects.session.attribute("parameters_of")(function);
        signatures_[hook] = {function, PyTuple_GetItem(takes.get(), 0) == Py_True,
                             PyTuple_GetItem(takes.get(), 1) == Py_True};
    }

    const Object given = argument != nullptr ? to_python(host_, *argument) : Object();
    std::array<PyObject*, 2> arguments{self_.get()};
    std::size_t count = signatures_[hook].takes_self ? 1 : 0;
    if (given && signatures_[hook].takes_argument) {
        arguments[count++] = given.get();
    }
    refuse_unstarted(
        Object::own(PyObject_Vectorcall(function.get(), arguments.data(), count, nullptr)));

    // Looking for all the hooks would cost more than an empty update does.
    if (hook != troupe_on_update && hook != troupe_on_fixed_update) {
        find_hooks();
    }
}

void refuse_unstarted(const Object& result) {
    if (PyCoro_CheckExact(result.get()) || PyGen_CheckExact(result.get())) [[unlikely]] {
        result.attribute("close")();
        raise(PyExc_TypeError, std::string(utf8_of(result.attribute("__name__").get())) +
                                   " cannot be async or a generator, as nothing would resume it");
    }
}

} // namespace troupe::python
