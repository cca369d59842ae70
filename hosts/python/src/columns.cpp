#include "columns.hpp"

#include "arrays.hpp"

#include <algorithm>
#include <array>

namespace troupe::python {

namespace {

// Operators

PyObject* get_from_column(PyObject* self, PyObject* name);

bool is_column(PyObject* object) {
    return Py_TYPE(object)->tp_getattro == get_from_column;
}

Object operand(PyObject* object) {
    return is_column(object) ? array_of(unbox<Column>(object)) : Object::share(object);
}

const Column& writable_column(PyObject* self) {
    const Column& column = unbox<Column>(self);
    if (!column.writable) {
        column.batch.loop->host->fail("this column is read-only: get it with get_mut");
    }
    return column;
}

/// Whether NumPy deals with it alone, and so shows the other operand to no script's method.
bool is_ordinary(const Host& host, PyObject* object) {
    return is_column(object) || PyFloat_CheckExact(object) || PyLong_CheckExact(object) ||
           Py_IS_TYPE(object, as_type(host.objects.array_type)) != 0;
}

/// One operand at least is a column. The result is no view of either, unless it is discarded.
template <class Operation>
Object compute(PyObject* left, PyObject* right, Operation operation) {
    Host& host = *unbox<Column>(is_column(left) ? left : right).batch.loop->host;
    if (!is_ordinary(host, left) || !is_ordinary(host, right)) {
        return Object::own(operation(operand(left).get(), operand(right).get()));
    }

    const auto in_private = [](PyObject* object) {
        return is_column(object) ? private_array_of(unbox<Column>(object)) : Object::share(object);
    };
    const Object first = in_private(left);
    const Object second = in_private(right);

    // Neither a finalizer so far, nor a warning's handler from now on, may have ended their batch.
    for (PyObject* object : {left, right}) {
        if (is_column(object)) {
            static_cast<void>(unbox<Column>(object).batch.host_if_current());
        }
    }
    const Host::Barrier barrier(host);
    return Object::own(operation(first.get(), second.get()));
}

template <unaryfunc Operation>
PyObject* on_array(PyObject* self) {
    return giving_object([&] { return Object::own(Operation(operand(self).get())); });
}

template <binaryfunc Operation>
PyObject* on_arrays(PyObject* left, PyObject* right) {
    return giving_object([&] { return compute(left, right, Operation); });
}

template <binaryfunc Operation>
PyObject* in_place(PyObject* self, PyObject* other) {
    return giving_object([&] {
        writable_column(self);
        compute(self, other, Operation);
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
        Object::own(PyNumber_InPlacePower(array_of(writable_column(self)).get(),
                                          operand(exponent).get(), modulus));
        return Object::share(self);
    });
}

PyObject* compare_arrays(PyObject* self, PyObject* other, int comparison) {
    return giving_object([&] {
        return Object::own(
            PyObject_RichCompare(operand(self).get(), operand(other).get(), comparison));
    });
}

int truth_of_array(PyObject* self) {
    int truth = 0;
    const int status =
        giving_status([&] { truth = checked(PyObject_IsTrue(operand(self).get())); });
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

    const Object array = array_of(writable_column(field_of(self, lane).get()));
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
            return memory_view_of(column);
        }

        if (column.lane == nullptr && !column.lent.layout->whole) {
            refuse_field(PyExc_AttributeError, name);
        }

        const Object array = operand(self);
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
        return Object::own(PyObject_GetItem(operand(self).get(), operand(key).get()));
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
            checked(PyObject_SetItem(array_of(writable_column(self)).get(), operand(key).get(),
                                     operand(value).get()));
        }
    });
}

PyObject* column_as_array(PyObject* self, PyObject*) {
    return giving_object([&] { return operand(self); });
}

} // namespace

void open_columns(Host& host) {
    static std::array<PyMethodDef, 2> methods{{{"_array", column_as_array, METH_NOARGS}, {}}};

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

} // namespace troupe::python
