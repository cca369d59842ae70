// A number or a boolean that plainly fits its field is stored as it is. Anything else takes the
// trip through Value, which can convert it, or say what is wrong with it.
#pragma once

#include "model/exposed_component.hpp"

namespace troupe::detail {

struct NumberRange {
    double minimum;
    double maximum;
};

/// The finite numbers that a field of integers or reals can take.
[[nodiscard]] NumberRange range_of(const Field& field);

[[nodiscard]] inline bool is_plain_real(const Field& field) {
    return field.view.type == nullptr &&
           (field.type == &type_of<float>() || field.type == &type_of<double>());
}

[[nodiscard]] bool fits_plainly(const Field& field, const TroupeValue& given);

/// Writes what `fits_plainly` to that field of `object`.
void store_plainly(const Field& field, void* object, const TroupeValue& given);

} // namespace troupe::detail
