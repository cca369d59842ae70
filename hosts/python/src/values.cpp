#include "values.hpp"

#include "host.hpp"

#include <stdexcept>

namespace troupe::python {

namespace {

bool is_a(PyObject* object, const Object& type) {
    return Py_IS_TYPE(object, as_type(type)) != 0;
}

std::string_view bytes_of(PyObject* bytes) {
    return {PyBytes_AS_STRING(bytes), static_cast<std::size_t>(PyBytes_GET_SIZE(bytes))};
}

Object list_from(Host& host, std::span<const TroupeValue> values) {
    Object list = Object::own(PyList_New(std::ssize(values)));
    for (Py_ssize_t index = 0; const TroupeValue& value : values) {
        PyList_SET_ITEM(list.get(), index++, to_python(host, value).release());
    }
    return list;
}

Object mapping_from(Host& host, std::span<const TroupeValue> pairs, Frozen frozen) {
    Object mapping = Object::own(PyDict_New());
    for (std::size_t index = 0; index < pairs.size(); index += 2) {
        checked(PyDict_SetItem(mapping.get(), to_python(host, pairs[index], Frozen::yes).get(),
                               to_python(host, pairs[index + 1], frozen).get()));
    }
    return frozen == Frozen::yes ? Object::own(PyDictProxy_New(mapping.get())) : mapping;
}

Object container_from(Host& host, const TroupeValue& value, Frozen frozen) {
    const Host::Barrier barrier(host);
    const std::span<const TroupeValue> items = host::items_of(value);

    if (value.kind == troupe_path) {
        return host.objects.path_type(to_tuple(host, items));
    }
    if (value.kind == troupe_map) {
        return mapping_from(host, items, frozen);
    }
    return frozen == Frozen::yes ? to_tuple(host, items, frozen) : list_from(host, items);
}

} // namespace

std::span<TroupeValue> Outgoing::items(std::size_t count, std::size_t depth) {
    try {
        return arena_.items(count, depth);
    } catch (const std::length_error& limit) {
        host_.fail(limit.what());
    }
}

TroupeValue Outgoing::convert_integer(PyObject* integer) const {
    int overflow = 0;
    const std::int64_t value = PyLong_AsLongLongAndOverflow(integer, &overflow);
    if (overflow != 0) [[unlikely]] {
        host_.fail("an integer must fit in 64 bits, with its sign");
    }
    return host::integer_value(value);
}

TroupeValue Outgoing::convert_text(std::string_view text, bool copy) {
    if (text.size() > UINT32_MAX) {
        host_.fail("a string must be shorter than 4 GiB");
    }

    try {
        return copy ? arena_.copy_text(text) : host::text_value(text);
    } catch (const std::length_error& limit) {
        host_.fail(limit.what());
    }
}

TroupeValue Outgoing::convert_other(PyObject* object, std::size_t depth) {
    if (PyUnicode_Check(object)) {
        Py_ssize_t size = 0;
        if (const char* text = PyUnicode_AsUTF8AndSize(object, &size)) [[likely]] {
            return convert_text({text, static_cast<std::size_t>(size)}, depth != 0);
        }

        PyErr_Clear();
        const Object bytes =
            Object::own(PyUnicode_AsEncodedString(object, "utf-8", "surrogateescape"));
        return convert_text(bytes_of(bytes.get()), true);
    }

    if (object == Py_None) {
        return {};
    }
    if (PyBool_Check(object)) {
        return host::boolean_value(object == Py_True);
    }
    if (PyLong_Check(object)) {
        return convert_integer(object);
    }
    if (PyList_Check(object) || PyTuple_Check(object)) {
        return convert_list(troupe_list, object, depth);
    }
    if (PyDict_Check(object)) {
        return convert_map(object, depth);
    }
    if (PyBytes_Check(object)) {
        return convert_text(bytes_of(object), depth != 0);
    }
    if (PyFloat_Check(object)) {
        return host::number_value(PyFloat_AS_DOUBLE(object));
    }

    const Host::Objects& known = host_.objects;
    const Object held = Object::share(object);
    if (is_a(object, known.opaque_type)) {
        return lend(troupe_object, held.attribute("value").get());
    }
    if (is_a(object, known.path_type)) {
        return convert_list(troupe_path, held.attribute("__names__").get(), depth);
    }
    if (is_a(object, known.subscription_type)) {
        const std::int64_t number = integer_of(held.attribute("_number").get());
        return {.kind = troupe_subscription, .size = 0, .integer = number};
    }
    if (PyCallable_Check(object) != 0) {
        return lend(troupe_function, object);
    }

    // It counts as a level, so that what comes back is copied, and cannot come back for ever.
    const Object plain = known.session.attribute("as_plain")(held);
    items(0, depth);
    return plain.get() == object ? lend(troupe_object, object) : convert(plain.get(), depth + 1);
}

// Converting an element can run code that changes its container, so these two work from copies.

TroupeValue Outgoing::convert_list(TroupeKind kind, PyObject* sequence, std::size_t depth) {
    const Object elements = Object::own(PySequence_Tuple(sequence));
    const std::span<TroupeValue> values =
        items(static_cast<std::size_t>(PyTuple_GET_SIZE(elements.get())), depth);

    for (Py_ssize_t index = 0; TroupeValue & value : values) {
        value = convert(PyTuple_GET_ITEM(elements.get(), index++), depth + 1);
    }
    return host::items_value(kind, values);
}

TroupeValue Outgoing::convert_map(PyObject* dictionary, std::size_t depth) {
    const Object members = Object::own(PyDict_Copy(dictionary));
    const std::span<TroupeValue> pairs =
        items(2 * static_cast<std::size_t>(PyDict_GET_SIZE(members.get())), depth);

    Py_ssize_t position = 0;
    PyObject* key = nullptr;
    PyObject* member = nullptr;
    for (auto pair = pairs.begin(); PyDict_Next(members.get(), &position, &key, &member) != 0;) {
        *pair++ = convert(key, depth + 1);
        *pair++ = convert(member, depth + 1);
    }
    return host::items_value(troupe_map, pairs);
}

TroupeValue Outgoing::lend(TroupeKind kind, PyObject* object) {
    lent_.push_back(host_.references.add(object));
    Py_INCREF(object);
    return {.kind = kind, .size = host_.runtime.host_number, .integer = lent_.back()};
}

void Outgoing::release_lent() {
    for (const std::int64_t reference : lent_) {
        Py_XDECREF(host_.references.release(reference).value_or(nullptr));
    }
}

Object to_python(Host& host, const TroupeValue& value, Frozen frozen) {
    switch (value.kind) {
    case troupe_boolean:
        return Object::share(value.integer != 0 ? Py_True : Py_False);
    case troupe_integer:
        return Object::own(PyLong_FromLongLong(value.integer));
    case troupe_number:
        return Object::own(PyFloat_FromDouble(value.number));
    case troupe_string: {
        const Host::Barrier barrier(host);
        return string_from(host::text_of(value));
    }
    case troupe_list:
    case troupe_map:
    case troupe_path:
        return container_from(host, value, frozen);
    case troupe_function:
    case troupe_object:
        return value.size == host.runtime.host_number
                   ? Object::share(host.references[value.integer])
                   : Object::none();
    case troupe_subscription:
        return host.objects.subscription_type(Object::own(PyLong_FromLongLong(value.integer)));
    default:
        return Object::none();
    }
}

Object to_tuple(Host& host, std::span<const TroupeValue> values, Frozen frozen) {
    const Host::Barrier barrier(host);
    Object tuple = Object::own(PyTuple_New(std::ssize(values)));
    for (Py_ssize_t index = 0; const TroupeValue& value : values) {
        PyTuple_SET_ITEM(tuple.get(), index++, to_python(host, value, frozen).release());
    }
    return tuple;
}

Object to_python(const TroupeSource& source) {
    return Object::own(Py_BuildValue("sKy#", source.path,
                                     static_cast<unsigned long long>(source.version), source.text,
                                     static_cast<Py_ssize_t>(source.size)));
}

} // namespace troupe::python
