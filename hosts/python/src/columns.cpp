#include "columns.hpp"

#include <algorithm>
#include <array>

namespace troupe::python {

namespace {

struct Column {
    Batch batch;
    LentColumn lent;
    const Lane* lane; ///< Null for the whole component.
    bool writable;
};

struct Lease {
    Claim claim;
    std::byte* data;
    const char* format;
    Py_ssize_t item_size;
    int dimensions;
    std::array<Py_ssize_t, 2> shape;
    std::array<Py_ssize_t, 2> strides;
    bool writable;
};

// Leases

/// The order in which the consumer needs the items to lie with no gaps; 0 if it takes any strides.
char order_demanded(int flags) {
    const auto has = [flags](int mask) { return (flags & mask) == mask; };
    if (!has(PyBUF_STRIDES) || has(PyBUF_C_CONTIGUOUS)) {
        return 'C';
    }
    return has(PyBUF_F_CONTIGUOUS) ? 'F' : has(PyBUF_ANY_CONTIGUOUS) ? 'A' : '\0';
}

int export_lease(PyObject* self, Py_buffer* view, int flags) {
    return giving_status([&] {
        Lease& lease = unbox<Lease>(self);
        *view = {.buf = lease.data,
                 .len = lease.shape[0] * lease.shape[1] * lease.item_size,
                 .itemsize = lease.item_size,
                 .readonly = lease.writable ? 0 : 1,
                 .ndim = lease.dimensions,
                 .format = (flags & PyBUF_FORMAT) != 0 ? const_cast<char*>(lease.format) : nullptr,
                 .shape = lease.shape.data(),
                 .strides = lease.strides.data()};

        if ((flags & PyBUF_WRITABLE) != 0 && !lease.writable) {
            raise(PyExc_BufferError, "this column is read-only: get it with get_mut");
        }
        if (const char order = order_demanded(flags);
            order != '\0' && PyBuffer_IsContiguous(view, order) == 0) {
            raise(PyExc_BufferError, "this column is not contiguous");
        }

        if ((flags & PyBUF_STRIDES) != PyBUF_STRIDES) {
            view->strides = nullptr;
        }
        if ((flags & PyBUF_ND) == 0) {
            view->shape = nullptr;
            view->ndim = 1;
        }
        view->obj = Py_NewRef(self);
    });
}

Object lease_of(const Column& column) {
    const Host& host = column.batch.host_if_current();
    const std::optional<Lane>& whole = column.lent.layout->whole;
    if (column.lane == nullptr && !whole) {
        raise(PyExc_TypeError, "this component's fields differ in type, so it is no one array: "
                               "take a field, such as column." +
                                   column.lent.layout->lanes.front().name);
    }

    const Lane& lane = column.lane != nullptr ? *column.lane : *whole;
    const auto size = [](std::size_t number) { return static_cast<Py_ssize_t>(number); };
    return box(as_type(host.objects.lease_type),
               Lease{.claim = Claim(column.batch.loop, column.lent),
                     .data = column.lent.data() + lane.offset,
                     .format = lane.format,
                     .item_size = size(lane.item_size),
                     .dimensions = lane.length != 0 ? 2 : 1,
                     .shape = {size(column.batch.rows), std::max<Py_ssize_t>(size(lane.length), 1)},
                     .strides = {size(column.lent.stored.stride), size(lane.item_size)},
                     .writable = column.writable});
}

// Columns as arrays

Object array_of(PyObject* self) {
    const Column& column = unbox<Column>(self);
    Host::Objects& objects = column.batch.host_if_current().objects;
    if (!objects.as_array) [[unlikely]] {
        objects.as_array = objects.session.attribute("find_numpy")().attribute("asarray");
    }
    return Object::own(PyObject_CallOneArg(objects.as_array.get(), lease_of(column).get()));
}

Object writable_array_of(PyObject* self) {
    if (!unbox<Column>(self).writable) {
        unbox<Column>(self).batch.loop->host->fail("this column is read-only: get it with get_mut");
    }
    return array_of(self);
}

PyObject* get_from_column(PyObject* self, PyObject* name);

bool is_column(PyObject* object) {
    return Py_TYPE(object)->tp_getattro == get_from_column;
}

Object operand(PyObject* object) {
    return is_column(object) ? array_of(object) : Object::share(object);
}

template <unaryfunc Operation>
PyObject* on_array(PyObject* self) {
    return giving_object([&] { return Object::own(Operation(array_of(self).get())); });
}

template <binaryfunc Operation>
PyObject* on_arrays(PyObject* left, PyObject* right) {
    return giving_object(
        [&] { return Object::own(Operation(operand(left).get(), operand(right).get())); });
}

template <binaryfunc Operation>
PyObject* in_place(PyObject* self, PyObject* other) {
    return giving_object([&] {
        Object::own(Operation(writable_array_of(self).get(), operand(other).get()));
        return Object::share(self);
    });
}

PyObject* to_power(PyObject* base, PyObject* exponent, PyObject* modulus) {
    return giving_object([&] {
        return Object::own(PyNumber_Power(operand(base).get(), operand(exponent).get(), modulus));
    });
}

PyObject* to_power_in_place(PyObject* self, PyObject* exponent, PyObject* modulus) {
    return giving_object([&] {
        Object::own(
            PyNumber_InPlacePower(writable_array_of(self).get(), operand(exponent).get(), modulus));
        return Object::share(self);
    });
}

PyObject* compare_arrays(PyObject* self, PyObject* other, int comparison) {
    return giving_object([&] {
        return Object::own(
            PyObject_RichCompare(array_of(self).get(), operand(other).get(), comparison));
    });
}

int truth_of_array(PyObject* self) {
    int truth = 0;
    const int status =
        giving_status([&] { truth = checked(PyObject_IsTrue(array_of(self).get())); });
    return status < 0 ? status : truth;
}

Py_ssize_t column_length(PyObject* self) {
    return static_cast<Py_ssize_t>(unbox<Column>(self).batch.rows);
}

// Fields

/// Null unless `name` is that of one of its fields.
const Lane* lane_named(const Column& column, PyObject* name) {
    if (column.lane != nullptr || !PyUnicode_Check(name)) {
        return nullptr;
    }

    const std::vector<Lane>& lanes = column.lent.layout->lanes;
    const auto found = std::ranges::find(lanes, utf8_of(name), &Lane::name);
    return found != lanes.end() ? &*found : nullptr;
}

Object field_of(PyObject* self, const Lane* lane) {
    Column field = unbox<Column>(self);
    field.lane = lane;
    return box(Py_TYPE(self), std::move(field));
}

void assign_field(PyObject* self, const Lane* lane, PyObject* value) {
    // `column.x += 1` ends by assigning the field to itself.
    const Column& column = unbox<Column>(self);
    if (is_column(value) && unbox<Column>(value).lane == lane &&
        unbox<Column>(value).lent.data() == column.lent.data() && column.writable) {
        static_cast<void>(unbox<Column>(value).batch.host_if_current());
        return;
    }

    const Object array = writable_array_of(field_of(self, lane).get());
    checked(PyObject_SetItem(array.get(), Py_Ellipsis, operand(value).get()));
}

[[noreturn]] void refuse_field(PyObject* type, PyObject* name) {
    raise(type, "this column has no field '" + std::string(utf8_of(name)) + "'");
}

/// A field, or else its own attribute, or else an array's.
PyObject* get_from_column(PyObject* self, PyObject* name) {
    return giving_object([&] {
        const Column& column = unbox<Column>(self);
        if (const Lane* lane = lane_named(column, name)) {
            return field_of(self, lane);
        }

        // NumPy would take an array's `__array_interface__` for the column's, and keep no lease.
        if (utf8_of(name).starts_with('_')) {
            return Object::own(PyObject_GenericGetAttr(self, name));
        }
        if (utf8_of(name) == "data") {
            return Object::own(PyMemoryView_FromObject(lease_of(column).get()));
        }

        if (column.lane == nullptr && !column.lent.layout->whole) {
            refuse_field(PyExc_AttributeError, name);
        }

        const Object array = array_of(self);
        PyObject* attribute = PyObject_GetAttr(array.get(), name);
        if (attribute == nullptr && PyErr_ExceptionMatches(PyExc_AttributeError) != 0) {
            PyErr_Clear();
            refuse_field(PyExc_AttributeError, name);
        }
        return Object::own(attribute);
    });
}

int set_on_column(PyObject* self, PyObject* name, PyObject* value) {
    return giving_status([&] {
        const Lane* lane = lane_named(unbox<Column>(self), name);
        if (lane == nullptr || value == nullptr) {
            refuse_field(PyExc_AttributeError, name);
        }
        assign_field(self, lane, value);
    });
}

PyObject* get_column_item(PyObject* self, PyObject* key) {
    return giving_object([&] {
        if (const Lane* lane = lane_named(unbox<Column>(self), key)) {
            return field_of(self, lane);
        }
        if (PyUnicode_Check(key)) {
            refuse_field(PyExc_KeyError, key);
        }
        return Object::own(PyObject_GetItem(array_of(self).get(), operand(key).get()));
    });
}

int set_column_item(PyObject* self, PyObject* key, PyObject* value) {
    return giving_status([&] {
        if (value == nullptr) {
            raise(PyExc_TypeError, "nothing can be deleted from a column");
        }

        if (const Lane* lane = lane_named(unbox<Column>(self), key)) {
            assign_field(self, lane, value);
        } else if (PyUnicode_Check(key)) {
            refuse_field(PyExc_KeyError, key);
        } else {
            checked(PyObject_SetItem(writable_array_of(self).get(), operand(key).get(),
                                     operand(value).get()));
        }
    });
}

PyObject* column_as_array(PyObject* self, PyObject*) {
    return giving_object([&] { return array_of(self); });
}

} // namespace

void open_columns(Host& host) {
    static std::array<PyMethodDef, 2> methods{{{"_array", column_as_array, METH_NOARGS}, {}}};

    host.objects.lease_type =
        box_type<Lease>("troupe.ecs.Lease", {slot(Py_bf_getbuffer, export_lease)});

    host.objects.column_type = box_type<Column>(
        "troupe.ecs.Column",
        {
            slot(Py_tp_methods, methods.data()),
            slot(Py_tp_getattro, get_from_column),
            slot(Py_tp_setattro, set_on_column),
            slot(Py_tp_richcompare, compare_arrays),
            slot(Py_tp_iter, on_array<PyObject_GetIter>),
            slot(Py_mp_length, column_length),
            slot(Py_mp_subscript, get_column_item),
            slot(Py_mp_ass_subscript, set_column_item),
            slot(Py_nb_bool, truth_of_array),
            slot(Py_nb_negative, on_array<PyNumber_Negative>),
            slot(Py_nb_positive, on_array<PyNumber_Positive>),
            slot(Py_nb_absolute, on_array<PyNumber_Absolute>),
            slot(Py_nb_invert, on_array<PyNumber_Invert>),
            slot(Py_nb_add, on_arrays<PyNumber_Add>),
            slot(Py_nb_subtract, on_arrays<PyNumber_Subtract>),
            slot(Py_nb_multiply, on_arrays<PyNumber_Multiply>),
            slot(Py_nb_true_divide, on_arrays<PyNumber_TrueDivide>),
            slot(Py_nb_floor_divide, on_arrays<PyNumber_FloorDivide>),
            slot(Py_nb_remainder, on_arrays<PyNumber_Remainder>),
            slot(Py_nb_matrix_multiply, on_arrays<PyNumber_MatrixMultiply>),
            slot(Py_nb_and, on_arrays<PyNumber_And>),
            slot(Py_nb_or, on_arrays<PyNumber_Or>),
            slot(Py_nb_xor, on_arrays<PyNumber_Xor>),
            slot(Py_nb_lshift, on_arrays<PyNumber_Lshift>),
            slot(Py_nb_rshift, on_arrays<PyNumber_Rshift>),
            slot(Py_nb_power, to_power),
            slot(Py_nb_inplace_add, in_place<PyNumber_InPlaceAdd>),
            slot(Py_nb_inplace_subtract, in_place<PyNumber_InPlaceSubtract>),
            slot(Py_nb_inplace_multiply, in_place<PyNumber_InPlaceMultiply>),
            slot(Py_nb_inplace_true_divide, in_place<PyNumber_InPlaceTrueDivide>),
            slot(Py_nb_inplace_floor_divide, in_place<PyNumber_InPlaceFloorDivide>),
            slot(Py_nb_inplace_remainder, in_place<PyNumber_InPlaceRemainder>),
            slot(Py_nb_inplace_matrix_multiply, in_place<PyNumber_InPlaceMatrixMultiply>),
            slot(Py_nb_inplace_and, in_place<PyNumber_InPlaceAnd>),
            slot(Py_nb_inplace_or, in_place<PyNumber_InPlaceOr>),
            slot(Py_nb_inplace_xor, in_place<PyNumber_InPlaceXor>),
            slot(Py_nb_inplace_lshift, in_place<PyNumber_InPlaceLshift>),
            slot(Py_nb_inplace_rshift, in_place<PyNumber_InPlaceRshift>),
            slot(Py_nb_inplace_power, to_power_in_place),
        });
}

Object make_column(Host& host, const Batch& batch, const LentColumn& lent, bool writable) {
    return box(as_type(host.objects.column_type), Column{batch, lent, nullptr, writable});
}

} // namespace troupe::python
