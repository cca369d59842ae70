#include "services.hpp"

#include <algorithm>
#include <array>

namespace troupe::python {

namespace {

/// The `self` of a service's function, which also owns that function's definition.
struct Binding {
    std::shared_ptr<Host> host;
    const TroupeService* service;
    std::string name;
    std::string documentation;
    std::vector<std::string> keywords; ///< Of each parameter but a variadic one.
    bool variadic = false;
    PyMethodDef definition{};
};

/// All the arguments by position, with None for those that were passed over.
std::vector<PyObject*> in_order(const Binding& binding, Arguments positional, PyObject* names) {
    std::vector<PyObject*> ordered(positional.begin(), positional.end());

    for (Py_ssize_t given = 0; given < PyTuple_GET_SIZE(names); ++given) {
        const std::string name(utf8_of(PyTuple_GET_ITEM(names, given)));
        const auto index = static_cast<std::size_t>(std::ranges::find(binding.keywords, name) -
                                                    binding.keywords.begin());
        if (index == binding.keywords.size()) {
            raise(PyExc_TypeError,
                  binding.name + "() got an unexpected keyword argument '" + name + "'");
        }
        if (index < positional.size()) {
            raise(PyExc_TypeError,
                  binding.name + "() got multiple values for argument '" + name + "'");
        }

        // The values of keywords follow the positional ones.
        ordered.resize(std::max(ordered.size(), index + 1));
        ordered[index] = *(std::to_address(positional.end()) + given);
    }

    for (std::size_t index = positional.size(); index < ordered.size(); ++index) {
        if (ordered[index] == nullptr &&
            (binding.service->parameters[index].flags & troupe_omittable) == 0) {
            binding.host->fail(binding.name + ": the argument '" + binding.keywords[index] +
                               "' is missing");
        }
        ordered[index] = ordered[index] != nullptr ? ordered[index] : Py_None;
    }
    return ordered;
}

Object call_by_position(const Binding& binding, Arguments given) {
    Host& host = *binding.host;
    const TroupeService& service = *binding.service;
    if (given.size() > binding.keywords.size() && !binding.variadic) [[unlikely]] {
        raise(PyExc_TypeError, binding.name + "() takes at most " +
                                   std::to_string(binding.keywords.size()) + " arguments (" +
                                   std::to_string(given.size()) + " given)");
    }

    Outgoing outgoing(host);
    std::array<TroupeValue, 16> usual;
    TroupeValue* arguments =
        given.size() <= usual.size() ? usual.data() : outgoing.items(given.size()).data();
    for (std::size_t index = 0; index < given.size(); ++index) {
        arguments[index] = outgoing.convert(given[index]);
    }

    host.loops.before_change();
    std::array<TroupeValue, troupe_max_results> results;
    if (service.call(host.runtime.context, &service, arguments, given.size(), results.data()) ==
        0) {
        host.raise_refusal();
    }

    if (service.result_count == 1) {
        return to_python(host, results[0]);
    }
    return service.result_count == 0 ? Object::none()
                                     : to_tuple(host, {results.data(), service.result_count});
}

PyObject* call_service(PyObject* self, PyObject* const* arguments, Py_ssize_t count,
                       PyObject* names) {
    return giving_object([&] {
        const Binding& binding = unbox<Binding>(self);
        const Arguments positional(arguments, static_cast<std::size_t>(count));
        binding.host->expect_access();

        if (names != nullptr) [[unlikely]] {
            return call_by_position(binding, in_order(binding, positional, names));
        }
        return call_by_position(binding, positional);
    });
}

/// Calling a binding, once, names it and gives its function.
PyObject* bind_service(PyObject* self, PyObject* arguments, PyObject*) {
    return giving_object([&] {
        const char* name = nullptr;
        const char* documentation = nullptr;
        PyObject* keywords = nullptr;
        if (PyArg_ParseTuple(arguments, "ssO!", &name, &documentation, &PyTuple_Type, &keywords) ==
            0) {
            throw Raised();
        }

        Binding& binding = unbox<Binding>(self);
        if (!binding.name.empty()) {
            raise(PyExc_TypeError, "this service has its function already");
        }

        binding.name = name;
        binding.documentation = documentation;
        for (Py_ssize_t index = 0; index < PyTuple_GET_SIZE(keywords); ++index) {
            binding.keywords.emplace_back(utf8_of(PyTuple_GET_ITEM(keywords, index)));
        }

        binding.variadic = binding.keywords.size() < binding.service->parameter_count;
        binding.definition = {binding.name.c_str(), as_method(call_service),
                              METH_FASTCALL | METH_KEYWORDS, binding.documentation.c_str()};
        return Object::own(PyCFunction_New(&binding.definition, self));
    });
}

Object describe_parameters(Host& host, const TroupeService& service) {
    std::vector<std::array<TroupeValue, 4>> rows;
    for (const TroupeParameter& parameter :
         std::span(service.parameters, service.parameter_count)) {
        rows.push_back({host::text_value(parameter.name),
                        host::boolean_value((parameter.flags & troupe_omittable) != 0),
                        host::boolean_value((parameter.flags & troupe_variadic) != 0),
                        parameter.fallback});
    }

    std::vector<TroupeValue> lists(rows.size());
    std::ranges::transform(rows, lists.begin(),
                           [](const auto& row) { return host::items_value(troupe_list, row); });
    return to_tuple(host, lists, Frozen::yes);
}

} // namespace

Object describe_services(Host& host, std::span<const TroupeService* const> services) {
    const Object type = box_type<Binding>("troupe.Service", {slot(Py_tp_call, bind_service)});
    Object list = Object::own(PyList_New(0));

    for (const TroupeService* service : services) {
        const Object binding = box(as_type(type), Binding{host.shared_from_this(), service});
        const Object row = Object::own(
            Py_BuildValue("ssOOO", service->group, service->name, string_from(service->help).get(),
                          describe_parameters(host, *service).get(), binding.get()));
        checked(PyList_Append(list.get(), row.get()));
    }
    return list;
}

} // namespace troupe::python
