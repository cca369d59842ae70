#include "crossing.hpp"

#include "host.hpp"

#include <algorithm>

namespace troupe::javascript {

namespace {

/// An object's own enumerable names.
class Keys {
public:
    Keys(JSContext* context, JSValue object) : context_(context) {
        checked(JS_GetOwnPropertyNames(context, &first_, &count_, object,
                                       JS_GPN_STRING_MASK | JS_GPN_ENUM_ONLY));
    }

    Keys(const Keys&) = delete;
    Keys& operator=(const Keys&) = delete;
    ~Keys() { JS_FreePropertyEnum(context_, first_, count_); }

    [[nodiscard]] std::span<const JSPropertyEnum> all() const { return {first_, count_}; }

private:
    JSContext* context_;
    JSPropertyEnum* first_ = nullptr;
    std::uint32_t count_ = 0;
};

Value list_from_troupe(const Host& host, const TroupeValue& list) {
    Value array = Value::new_array(host.context);
    for (std::uint32_t index = 0; index < list.size; ++index) {
        array.set_at(index, from_troupe(host, list.items[index]));
    }
    return array;
}

Value map_from_troupe(const Host& host, const TroupeValue& map) {
    Value object = Value::new_object(host.context);
    for (std::size_t pair = 0; pair < map.size; ++pair) {
        // Lua's keys may be tables, whose text would be a script's to decide.
        const Value key = from_troupe(host, map.items[2 * pair]);
        if (!JS_IsObject(key) && !JS_IsNull(key)) {
            object.set_key(key, from_troupe(host, map.items[2 * pair + 1]));
        }
    }
    return object;
}

} // namespace

Outgoing::~Outgoing() {
    for (const std::int64_t reference : references_) {
        host_.references.release(reference);
    }
}

TroupeValue Outgoing::convert_other(JSValue value, std::size_t depth) {
    if (JS_IsString(value)) {
        return convert_text(value);
    }
    if (JS_IsBigInt(host_.context, value)) {
        return convert_big_integer(value);
    }
    if (!JS_IsObject(value)) {
        raise(host_.context, "a symbol cannot be passed to Troupe");
    }
    return convert_object(Value::copy(host_.context, value), depth);
}

TroupeValue Outgoing::convert_text(JSValue value) {
    const auto release = [this](const char* text) { JS_FreeCString(host_.context, text); };
    std::size_t size = 0;
    const std::unique_ptr<const char, decltype(release)> text(
        JS_ToCStringLen(host_.context, &size, value), release);
    if (!text) {
        throw Thrown();
    }

    const std::span<char> copy = arena_.bytes(size);
    std::copy_n(text.get(), size, copy.begin());
    mend_surrogates(copy);
    return host::text_value({copy.data(), size});
}

TroupeValue Outgoing::convert_big_integer(JSValue value) const {
    JSContext* context = host_.context;
    std::int64_t integer = 0;
    checked(JS_ToBigInt64(context, &integer, value));

    if (JS_StrictEq(context, value, Value(context, JS_NewBigInt64(context, integer))) == 0) {
        raise(context, "a BigInt must fit a signed integer of 64 bits");
    }
    return host::integer_value(integer);
}

TroupeValue Outgoing::convert_object(const Value& object, std::size_t depth) {
    JSContext* context = host_.context;
    if (JS_IsFunction(context, object) != 0) {
        return refer_to(troupe_function, object);
    }
    if (checked(JS_IsArray(context, object)) != 0) {
        return convert_list(object, depth);
    }

    // The class tells a proxy, which may claim any prototype.
    const Library& library = host_.library;
    if (JS_GetClassID(object) == JS_GetClassID(library.tagged_prototype)) {
        const Value prototype(context, JS_GetPrototype(context, object));
        if (JS_IsNull(prototype) ||
            JS_StrictEq(context, prototype, library.object_prototype) != 0) {
            return convert_map(object, depth);
        }
        if (JS_StrictEq(context, prototype, library.tagged_prototype) != 0) {
            return convert_tagged(object, depth);
        }
    }

    static_cast<void>(arena_.items(1, depth));
    return convert(library.to_plain({object}), depth + 1);
}

TroupeValue Outgoing::convert_list(const Value& list, std::size_t depth) {
    const std::span<TroupeValue> items =
        arena_.items(static_cast<std::size_t>(list.length()), depth);
    for (std::uint32_t index = 0; index < items.size(); ++index) {
        items[index] = convert(list.at(index), depth + 1);
    }
    return host::items_value(troupe_list, items);
}

/// As in JSON, a member that is undefined is left out.
TroupeValue Outgoing::convert_map(const Value& map, std::size_t depth) {
    JSContext* context = host_.context;
    const Keys keys(context, map);
    const std::span<TroupeValue> items = arena_.items(2 * keys.all().size(), depth);

    std::size_t count = 0;
    for (const JSPropertyEnum& key : keys.all()) {
        const Value member(context, JS_GetProperty(context, map, key.atom));
        if (!JS_IsUndefined(member)) {
            items[count++] = convert_text(Value(context, JS_AtomToString(context, key.atom)));
            items[count++] = convert(member, depth + 1);
        }
    }
    return host::items_value(troupe_map, items.first(count));
}

/// See `Tagged` in library/values.js.
TroupeValue Outgoing::convert_tagged(const Value& tagged, std::size_t depth) {
    const std::string kind = to_text(host_.context, tagged.get("kind"));
    const Value content = tagged.get("content");
    if (kind == "object") {
        return refer_to(troupe_object, content);
    }

    static_cast<void>(arena_.items(1, depth));
    TroupeValue converted = convert(content, depth + 1);
    const auto is_text = [](const TroupeValue& name) { return name.kind == troupe_string; };

    if (kind == "subscription" && converted.kind == troupe_integer) {
        converted.kind = troupe_subscription;
    } else if (converted.kind == troupe_list &&
               std::ranges::all_of(host::items_of(converted), is_text)) {
        converted.kind = troupe_path;
    }
    return converted;
}

TroupeValue Outgoing::refer_to(TroupeKind kind, const Value& value) {
    references_.push_back(host_.references.add(value));
    return {.kind = kind, .size = host_.runtime.host_number, .integer = references_.back()};
}

Value from_troupe(const Host& host, const TroupeValue& value) {
    JSContext* context = host.context;
    switch (value.kind) {
    case troupe_boolean:
        return {context, JS_NewBool(context, value.integer != 0 ? 1 : 0)};
    case troupe_integer: {
        const bool is_safe =
            value.integer >= -max_safe_integer && value.integer <= max_safe_integer;
        return {context, is_safe ? JS_NewInt64(context, value.integer)
                                 : JS_NewBigInt64(context, value.integer)};
    }
    case troupe_number:
        return {context, JS_NewFloat64(context, value.number)};
    case troupe_string:
        return {context, host::text_of(value)};
    case troupe_list:
        return list_from_troupe(host, value);
    case troupe_map:
        return map_from_troupe(host, value);
    case troupe_path:
        return host.library.path_of({list_from_troupe(host, value)});
    case troupe_subscription:
        return host.library.subscription_of({JS_NewInt64(context, value.integer)});
    case troupe_function:
    case troupe_object:
        if (value.size == host.runtime.host_number) {
            return host.references[value.integer];
        }
        [[fallthrough]];
    default:
        return {context, JS_NULL};
    }
}

} // namespace troupe::javascript
