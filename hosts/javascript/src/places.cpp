// Reading and writing components in place, and lending their columns.

#include "natives.hpp"

#include <algorithm>
#include <array>

namespace troupe::javascript {

namespace {

/// By the names that the operation `describe` gives.
constexpr std::array<std::pair<std::string_view, JSTypedArrayEnum>, 12> array_types{{
    {"bool", JS_TYPED_ARRAY_UINT8},
    {"int8_t", JS_TYPED_ARRAY_INT8},
    {"uint8_t", JS_TYPED_ARRAY_UINT8},
    {"int16_t", JS_TYPED_ARRAY_INT16},
    {"uint16_t", JS_TYPED_ARRAY_UINT16},
    {"int32_t", JS_TYPED_ARRAY_INT32},
    {"uint32_t", JS_TYPED_ARRAY_UINT32},
    {"int64_t", JS_TYPED_ARRAY_BIG_INT64},
    {"uint64_t", JS_TYPED_ARRAY_BIG_UINT64},
    {"entity", JS_TYPED_ARRAY_BIG_UINT64},
    {"float", JS_TYPED_ARRAY_FLOAT32},
    {"double", JS_TYPED_ARRAY_FLOAT64},
}};

/// 0, which is no entity, for anything but a whole number.
std::int64_t integer_in(JSValue value) {
    TroupeValue converted;
    return convert_simple(value, converted) && converted.kind == troupe_integer ? converted.integer
                                                                                : 0;
}

/// From a component, an entity and a target, and then the steps of a path.
TroupePlace place_in(Arguments address, Arguments steps, Outgoing& outgoing) {
    const std::span<TroupeValue> path = outgoing.items(steps.size());
    std::ranges::transform(steps, path.begin(),
                           [&](JSValue step) { return outgoing.convert(step); });

    return {.entity = static_cast<std::uint64_t>(integer_in(address[1])),
            .target = static_cast<std::uint64_t>(integer_in(address[2])),
            .component = static_cast<std::uint32_t>(integer_in(address[0])),
            .depth = static_cast<std::uint32_t>(path.size()),
            .path = path.data()};
}

Value find_place(Host& host, Arguments arguments) {
    const int mark = checked(JS_ToBool(host.context, arguments[3]));
    if (mark != 0) {
        host.expect_freedom();
    }

    Outgoing outgoing(host);
    const TroupePlace place = place_in(arguments, {}, outgoing);
    const int found = host.runtime.entity_model->find(host.runtime.context, &place, mark);
    return {host.context, JS_NewBool(host.context, found)};
}

Value read_place(Host& host, Arguments arguments) {
    Outgoing outgoing(host);
    const TroupePlace place = place_in(arguments, arguments.subspan(3), outgoing);
    TroupeValue value;
    host.expect_success(host.runtime.entity_model->read(host.runtime.context, &place, &value));
    return from_troupe(host, value);
}

Value write_place(Host& host, Arguments arguments) {
    host.expect_freedom();

    Outgoing outgoing(host);
    const TroupePlace place = place_in(arguments, arguments.subspan(4), outgoing);
    const TroupeValue value = outgoing.convert(arguments[3]);
    host.expect_success(host.runtime.entity_model->write(host.runtime.context, &place, &value));
    return {};
}

Value lend_column(Host& host, Arguments arguments) {
    JSContext* context = host.context;
    const std::int64_t loop = integer_in(arguments[0]);
    const auto component = static_cast<std::uint32_t>(integer_in(arguments[1]));
    const int mark = checked(JS_ToBool(context, arguments[2]));
    const std::string name = to_text(context, arguments[3]);
    const JSValue offset = JS_NewInt64(context, integer_in(arguments[4]));

    const auto type =
        std::ranges::find_if(array_types, [&](const auto& entry) { return entry.first == name; });
    if (type == array_types.end()) {
        raise(context, "no typed array holds a " + name);
    }

    // From here until the loan is recorded, no script may run.
    TroupeColumn column;
    host.expect_freedom();
    host.expect_success(
        host.runtime.entity_model->column(host.runtime.context, loop, component, mark, &column));
    return column.data != nullptr
               ? host.columns.lend(column, type->second, offset, loop, host.depth())
               : Value(context, JS_NULL);
}

} // namespace

void add_place_natives(Host& host, const Value& native) {
    add_native<find_place>(host, native, "has", 4);
    add_native<read_place>(host, native, "read", 3);
    add_native<write_place>(host, native, "write", 4);
    add_native<lend_column>(host, native, "column", 5);
}

} // namespace troupe::javascript
