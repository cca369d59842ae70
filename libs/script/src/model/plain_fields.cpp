#include "model/plain_fields.hpp"

#include <algorithm>
#include <cmath>

namespace troupe::detail {

namespace {

double real_in(const TroupeValue& number) {
    return number.kind == troupe_number ? number.number : static_cast<double>(number.integer);
}

NumberRange range_of_real(const Type& type) {
    const double most = type.size == sizeof(float) ? std::numeric_limits<float>::max()
                                                   : std::numeric_limits<double>::max();
    return {-most, most};
}

NumberRange range_of_type(const Type& type) {
    const TypeKind kind = type.description().kind;
    if (kind == TypeKind::real) {
        return range_of_real(type);
    }

    const double count = std::ldexp(1.0, static_cast<int>(8 * type.size));
    const double least = kind == TypeKind::signed_integer ? -count / 2 : 0;
    return {least, least + count - 1};
}

NumberRange narrowed(NumberRange range, const Field& field) {
    return {std::max(range.minimum, field.minimum), std::min(range.maximum, field.maximum)};
}

bool holds(NumberRange range, const TroupeValue& number) {
    return real_in(number) >= range.minimum && real_in(number) <= range.maximum;
}

} // namespace

NumberRange range_of(const Field& field) {
    return narrowed(range_of_type(*field.type), field);
}

bool fits_plainly(const Field& field, const TroupeValue& given) {
    if (is_plain_real(field)) [[likely]] {
        return (given.kind == troupe_number || given.kind == troupe_integer) &&
               holds(narrowed(range_of_real(*field.type), field), given);
    }

    const Description& description = field.type->description();
    if (field.view.type != nullptr || description.serializer) {
        return false;
    }
    if (description.kind == TypeKind::signed_integer ||
        description.kind == TypeKind::unsigned_integer) {
        return given.kind == troupe_integer && holds(range_of(field), given);
    }
    return description.kind == TypeKind::boolean && given.kind == troupe_boolean;
}

void store_plainly(const Field& field, void* object, const TroupeValue& given) {
    void* stored = field.in(object);
    if (field.type == &type_of<float>()) {
        *static_cast<float*>(stored) = static_cast<float>(real_in(given));
    } else if (field.type == &type_of<double>()) {
        *static_cast<double*>(stored) = real_in(given);
    } else {
        write_integer(*field.type, stored, given.integer);
    }
}

} // namespace troupe::detail
