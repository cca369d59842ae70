// The objects that a query loop is made of: its terms, its iterator, and each batch.

#include "arrays.hpp"
#include "native.hpp"

#include <array>

namespace troupe::python {

namespace {

/// Its deleter tells Troupe to stop keeping the query.
using TermsPointer = std::shared_ptr<Terms>;

/// However a `for` is left, its iterator dies at once, and that ends the loop.
struct LoopIterator {
    explicit LoopIterator(std::shared_ptr<Loop> begun) : loop(std::move(begun)) {}
    LoopIterator(LoopIterator&&) noexcept = default;

    ~LoopIterator() {
        if (loop) {
            loop->host->loops.leave(*loop);
        }
    }

    std::shared_ptr<Loop> loop;
};

PyObject* next_batch(PyObject* iterator) {
    return giving_object([&] {
        const std::shared_ptr<Loop>& loop = unbox<LoopIterator>(iterator).loop;
        Host& host = *loop->host;
        return host.loops.next(*loop)
                   ? box(as_type(host.objects.batch_type), Batch{loop, loop->batch, loop->rows})
                   : Object();
    });
}

Py_ssize_t batch_length(PyObject* batch) {
    return static_cast<Py_ssize_t>(unbox<Batch>(batch).rows);
}

PyObject* batch_entities(PyObject* self, void*) {
    return giving_object([&] {
        const Batch& batch = unbox<Batch>(self);
        Host& host = batch.host_if_current();
        return to_python(host, host.loops.entities(*batch.loop));
    });
}

std::uint32_t number_of(const Host& host, PyObject* component) {
    PyObject* number = PyType_Check(component)
                           ? PyObject_GetAttr(component, host.objects.component_key.get())
                           : nullptr;
    if (number == nullptr) {
        PyErr_Clear();
        raise(PyExc_TypeError, "a column is asked for by the class of its component");
    }
    return static_cast<std::uint32_t>(integer_of(Object::own(number).get()));
}

template <bool Writable, bool Optional>
PyObject* get_column(PyObject* self, PyObject* component) {
    return giving_object([&] {
        const Batch& batch = unbox<Batch>(self);
        Host& host = batch.host_if_current();

        const auto lent = host.loops.lend(*batch.loop, number_of(host, component), Writable);
        if (!lent && !Optional) {
            host.fail(std::string("the entities of this batch have no ") +
                      reinterpret_cast<PyTypeObject*>(component)->tp_name);
        }
        return lent
                   ? box(as_type(host.objects.column_type), Column{batch, *lent, nullptr, Writable})
                   : Object::none();
    });
}

Object make_terms(Host& host, Arguments given) {
    const auto forget = [owner = host.shared_from_this()](Terms* terms) {
        if (terms->kept && owner->accessible()) {
            owner->runtime.cancel(owner->runtime.context, terms->kept->integer);
        }
        delete terms;
    };
    TermsPointer terms(new Terms, forget);

    Outgoing outgoing(host);
    const TroupeValue list = terms->memory.copy(outgoing.convert(given[0]));
    if (list.kind != troupe_list) {
        raise(PyExc_TypeError, "terms are a list");
    }

    terms->values = host::items_of(list);
    terms->remembers = given[1] == Py_True;
    return box(as_type(host.objects.terms_type), std::move(terms));
}

Object begin_loop(Host& host, Arguments given) {
    if (Py_IS_TYPE(given[0], as_type(host.objects.terms_type)) == 0) {
        raise(PyExc_TypeError, "a loop needs the terms of a query");
    }
    return box(as_type(host.objects.loop_type),
               LoopIterator(host.loops.begin(unbox<TermsPointer>(given[0]))));
}

} // namespace

std::span<PyMethodDef> open_batches(Host& host) {
    static std::array<PyMethodDef, 5> methods{{
        {"get", get_column<false, false>, METH_O},
        {"get_mut", get_column<true, false>, METH_O},
        {"try_get", get_column<false, true>, METH_O},
        {"try_get_mut", get_column<true, true>, METH_O},
        {},
    }};
    static std::array<PyGetSetDef, 2> attributes{{{"entities", batch_entities}, {}}};

    Host::Objects& objects = host.objects;
    objects.component_key = Object::own(PyUnicode_InternFromString("__component__"));
    objects.terms_type = box_type<TermsPointer>("troupe.ecs.Terms", {});
    objects.loop_type = box_type<LoopIterator>(
        "troupe.ecs.Loop", {slot(Py_tp_iter, PyObject_SelfIter), slot(Py_tp_iternext, next_batch)});
    objects.batch_type = box_type<Batch>("troupe.ecs.Batch", {slot(Py_tp_methods, methods.data()),
                                                              slot(Py_tp_getset, attributes.data()),
                                                              slot(Py_sq_length, batch_length)});
    open_columns(host);
    open_arrays(host);

    static std::array functions{
        native_function<make_terms, 2>("terms"),
        native_function<begin_loop, 1>("loop"),
    };
    return functions;
}

} // namespace troupe::python
