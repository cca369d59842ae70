// A column is not an array, but makes one for each thing that is done with it. It therefore holds
// no memory, costs nothing to keep, and can raise once its batch has ended.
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

struct Column {
    Batch batch;
    LentColumn lent;
    const Lane* lane; ///< Null for the whole component.
    bool writable;
};

void open_columns(Host& host);

} // namespace troupe::python
