#include "columns.hpp"

#include <array>

namespace troupe::javascript {

Value Columns::lend(const TroupeColumn& column, JSTypedArrayEnum type, JSValue offset,
                    std::int64_t loop, int depth) {
    Value buffer(context_, JS_NewArrayBuffer(context_, static_cast<std::uint8_t*>(column.data),
                                             column.count * column.stride, nullptr, nullptr, 0));

    std::array<JSValue, 3> arguments{buffer, offset, JS_UNDEFINED};
    Value array(context_, JS_NewTypedArray(context_, arguments.size(), arguments.data(), type));

    loans_.push_back({std::move(buffer), array, loop, depth});
    return array;
}

void Columns::detach(const Loan& loan) const {
    JS_DetachArrayBuffer(context_, loan.buffer);

    // A script may have fixed the prototype. The array is harmless all the same.
    if (JS_SetPrototype(context_, loan.array, expired_prototype) < 0) {
        JS_FreeValue(context_, JS_GetException(context_));
    }
}

} // namespace troupe::javascript
