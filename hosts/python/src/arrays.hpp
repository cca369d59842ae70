// A column's memory, as a memoryview or an array of NumPy's.
//
// The buffer protocol belongs to a lease, which holds its claim for as long as it lives. Counting
// buffers would not do: `numpy.ndarray(buffer=...)` releases its buffer at once, and goes on using
// the memory with only a reference to the exporter.
#pragma once

#include "columns.hpp"

namespace troupe::python {

void open_arrays(Host& host);

// These raise once the column's batch has ended. The first two give what is safe to keep.

[[nodiscard]] Object memory_view_of(const Column& column);
[[nodiscard]] Object array_of(const Column& column);

/// An array that is reused from frame to frame, since making one costs as much as adding ten
/// thousand numbers. It holds no claim, so no script may ever see it.
[[nodiscard]] Object private_array_of(const Column& column);

} // namespace troupe::python
