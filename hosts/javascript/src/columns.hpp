#pragma once

#include "value.hpp"

#include <troupe/script/abi_entity_model.h>

#include <vector>

namespace troupe::javascript {

/// The typed arrays that point into tables. Each is detached before its loop moves on, and before
/// its callback returns.
class Columns {
public:
    explicit Columns(JSContext* context) : context_(context) {}

    /// What detached arrays inherit from, so that using them raises where it can.
    Value expired_prototype;

    /// An array from `offset` bytes into the column's first row up to the end of its last.
    Value lend(const TroupeColumn& column, JSTypedArrayEnum type, JSValue offset, std::int64_t loop,
               int depth);

    void recall_loop(std::int64_t loop) {
        recall([loop](const Loan& loan) { return loan.loop == loop; });
    }

    /// Those of the callback that is nested so deep.
    void recall_callback(int depth) {
        recall([depth](const Loan& loan) { return loan.depth >= depth; });
    }

private:
    struct Loan {
        Value buffer;
        Value array;
        std::int64_t loop = 0;
        int depth = 0;
    };

    template <class Due>
    void recall(Due due) {
        std::erase_if(loans_, [&](const Loan& loan) { return due(loan) && (detach(loan), true); });
    }

    void detach(const Loan& loan) const;

    JSContext* context_;
    std::vector<Loan> loans_;
};

} // namespace troupe::javascript
