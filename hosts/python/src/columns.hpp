// A column is not an array, but makes one for each thing that is done with it. It therefore holds
// no memory, costs nothing to keep, and can raise once its batch has ended.
//
// The buffer protocol belongs to a second object, a lease, which holds its claim for as long as it
// lives. Counting buffers would not do: `numpy.ndarray(buffer=...)` releases its buffer at once,
// and goes on using the memory with only a reference to the exporter.
#pragma once

#include "host.hpp"

namespace troupe::python {

/// One turn of a loop.
struct Batch {
    std::shared_ptr<Loop> loop;
    std::uint64_t number;
    std::size_t rows;

    /// Raises once the turn is over.
    [[nodiscard]] Host& host_if_current() const {
        loop->host->loops.expect_batch(*loop, number);
        return *loop->host;
    }
};

void open_columns(Host& host);

[[nodiscard]] Object make_column(Host& host, const Batch& batch, const LentColumn& lent,
                                 bool writable);

} // namespace troupe::python
