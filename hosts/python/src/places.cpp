// Views of one entity's component. A view holds a handle and no address, so it is safe to keep.

#include "native.hpp"

#include <array>

namespace troupe::python {

namespace {

struct View {
    std::shared_ptr<Host> host;
    TroupePlace place;
};

/// The descriptor of one field, in a class of views.
struct FieldAccessor {
    Object place_type;
    TroupeValue index; ///< Nil for the one value of a scalar.
};

/// From a component's number, an entity, and a target or None.
TroupePlace place_from(Arguments given) {
    return {.entity = static_cast<std::uint64_t>(integer_of(given[1])),
            .target = given[2] != Py_None ? static_cast<std::uint64_t>(integer_of(given[2])) : 0,
            .component = static_cast<std::uint32_t>(integer_of(given[0]))};
}

Object read_from(Host& host, const TroupePlace& place, Frozen frozen) {
    TroupeValue value{};
    if (host.runtime.entity_model->read(host.runtime.context, &place, &value) == 0) {
        host.raise_refusal();
    }
    return to_python(host, value, frozen);
}

void write_to(Host& host, const TroupePlace& place, PyObject* given) {
    Outgoing outgoing(host);
    const TroupeValue value = outgoing.convert(given);

    // Writing a name queues work, which a number never does.
    if (value.kind != troupe_number && value.kind != troupe_integer) {
        host.loops.before_change();
    }
    if (host.runtime.entity_model->write(host.runtime.context, &place, &value) == 0) {
        host.raise_refusal();
    }
}

TroupePlace place_of_field(PyObject* accessor, PyObject* object) {
    const FieldAccessor& field = unbox<FieldAccessor>(accessor);
    if (PyObject_TypeCheck(object, as_type(field.place_type)) == 0) {
        raise(PyExc_TypeError, "this field belongs to the view of a component");
    }

    const View& view = unbox<View>(object);
    view.host->expect_access();

    TroupePlace place = view.place;
    place.depth = field.index.kind != troupe_nil ? 1 : 0;
    place.path = &field.index;
    return place;
}

PyObject* get_field(PyObject* accessor, PyObject* object, PyObject*) {
    return giving_object([&] {
        if (object == nullptr) {
            return Object::share(accessor);
        }
        const TroupePlace place = place_of_field(accessor, object);
        return read_from(*unbox<View>(object).host, place, Frozen::yes);
    });
}

int set_field(PyObject* accessor, PyObject* object, PyObject* value) {
    return giving_status([&] {
        if (value == nullptr) {
            raise(PyExc_AttributeError, "a component's field cannot be deleted");
        }
        const TroupePlace place = place_of_field(accessor, object);
        write_to(*unbox<View>(object).host, place, value);
    });
}

/// A view is soon gone, and a misspelt field would go with it unnoticed.
int set_on_view(PyObject* view, PyObject* name, PyObject* value) {
    return giving_status([&] {
        auto* type = reinterpret_cast<PyObject*>(Py_TYPE(view));
        if (PyObject_HasAttr(type, name) == 0) {
            raise(PyExc_AttributeError, std::string(Py_TYPE(view)->tp_name) + " has no field '" +
                                            std::string(utf8_of(name)) + "'");
        }
        checked(PyObject_GenericSetAttr(view, name, value));
    });
}

PyObject* get_target(PyObject* view, void*) {
    return PyLong_FromUnsignedLongLong(unbox<View>(view).place.target);
}

Object find_place(Host& host, Arguments given) {
    const TroupePlace place = place_from(given);
    const int mark = checked(PyObject_IsTrue(given[3]));
    const bool found = host.runtime.entity_model->find(host.runtime.context, &place, mark) != 0;
    return Object::share(found ? Py_True : Py_False);
}

Object read_place(Host& host, Arguments given) {
    return read_from(host, place_from(given), Frozen::no);
}

Object write_place(Host& host, Arguments given) {
    write_to(host, place_from(given), given[3]);
    return Object::none();
}

Object make_view(Host& host, Arguments given) {
    auto* type = reinterpret_cast<PyTypeObject*>(given[3]);
    if (!PyType_Check(given[3]) || PyType_IsSubtype(type, as_type(host.objects.place_type)) == 0) {
        raise(PyExc_TypeError, "a view's class must derive from Place");
    }
    return box(type, View{host.shared_from_this(), place_from(given)});
}

Object make_field(Host& host, Arguments given) {
    const TroupeValue index =
        given[0] != Py_None ? host::integer_value(integer_of(given[0])) : TroupeValue{};
    return box(as_type(host.objects.field_type), FieldAccessor{host.objects.place_type, index});
}

} // namespace

std::span<PyMethodDef> open_places(Host& host) {
    static std::array<PyGetSetDef, 2> attributes{{{"__target__", get_target}, {}}};
    host.objects.place_type =
        box_type<View>("troupe.ecs.Place",
                       {slot(Py_tp_setattro, set_on_view), slot(Py_tp_getset, attributes.data())},
                       Py_TPFLAGS_BASETYPE);
    host.objects.field_type = box_type<FieldAccessor>(
        "troupe.ecs.Field", {slot(Py_tp_descr_get, get_field), slot(Py_tp_descr_set, set_field)});

    static std::array functions{
        native_function<find_place, 4>("find"),   native_function<read_place, 3>("read"),
        native_function<write_place, 4>("write"), native_function<make_view, 4>("view"),
        native_function<make_field, 1>("field"),
    };
    return functions;
}

} // namespace troupe::python
