#include "arrays.hpp"

#include <algorithm>
#include <array>

namespace troupe::python {

namespace {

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

const Lane& lane_of(const Column& column) {
    const std::optional<Lane>& whole = column.lent.layout->whole;
    if (column.lane == nullptr && !whole) {
        raise(PyExc_TypeError, "this component's fields differ in type, so it is no one array: "
                               "take a field, such as column." +
                                   column.lent.layout->lanes.front().name);
    }
    return column.lane != nullptr ? *column.lane : *whole;
}

Object lease_of(const Column& column) {
    const Host& host = column.batch.host_if_current();
    const Lane& lane = lane_of(column);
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

} // namespace

void open_arrays(Host& host) {
    host.objects.lease_type =
        box_type<Lease>("troupe.ecs.Lease", {slot(Py_bf_getbuffer, export_lease)});
}

Object memory_view_of(const Column& column) {
    return Object::own(PyMemoryView_FromObject(lease_of(column).get()));
}

Object array_of(const Column& column) {
    Host::Objects& objects = column.batch.host_if_current().objects;
    if (!objects.as_array) [[unlikely]] {
        const Object numpy = objects.session.attribute("find_numpy")();
        objects.array_type = numpy.attribute("ndarray");
        objects.as_array = numpy.attribute("asarray");
    }
    return Object::own(PyObject_CallOneArg(objects.as_array.get(), lease_of(column).get()));
}

Object private_array_of(const Column& column) {
    constexpr std::size_t most_kept = 1024;
    auto& arrays = column.batch.host_if_current().objects.private_arrays;

    const ArrayKey key{column.lent.data(), &lane_of(column), column.batch.rows, column.writable};
    if (const auto kept = arrays.find(key); kept != arrays.end()) [[likely]] {
        return kept->second;
    }

    // Releasing its memoryview gives up the lease, and leaves the array its address.
    Object array = array_of(column);
    if (const Object base = array.attribute("base"); PyMemoryView_Check(base.get())) {
        base.attribute("release")();
        if (arrays.size() == most_kept) {
            arrays.clear();
        }
        arrays.emplace(key, array);
    }
    return array;
}

} // namespace troupe::python
