#include "values.hpp"

#include "bindings.hpp"

#include <stdexcept>

namespace troupe::php {

namespace {

TroupeValue lend_closure(Call& call, const zval& function) {
    Instance& owner = call.instance();
    auto closure = std::make_unique<Closure>(Closure{&owner});
    ZVAL_COPY(&closure->function, &function);

    const std::int64_t reference = owner.stage.closures.add(std::move(closure));
    owner.lent.emplace(reference, owner.stage.closures[reference].get());
    call.hold(reference);
    return {.kind = troupe_function, .size = call.runtime().host_number, .integer = reference};
}

TroupeValue read_table(Call& call, HashTable* table, bool of_object, host::Arena& arena,
                       std::size_t depth) {
    const bool is_list = !of_object && zend_array_is_list(table);
    const std::span<TroupeValue> items =
        arena.items(std::size_t{zend_hash_num_elements(table)} * (is_list ? 1 : 2), depth);
    std::size_t count = 0;

    zend_ulong index = 0;
    zend_string* key = nullptr;
    zval* item = nullptr;
    ZEND_HASH_FOREACH_KEY_VAL_IND(table, index, key, item) {
        // The name of a property that is not public starts with a zero byte.
        if (of_object && key != nullptr && view_of(key).starts_with('\0')) {
            continue;
        }

        if (!is_list) {
            items[count++] = key != nullptr ? arena.copy_text(view_of(key))
                                            : arena.copy_text(std::to_string(zend_long(index)));
        }
        items[count++] = read_value(call, *item, arena, depth + 1);
    }
    ZEND_HASH_FOREACH_END();
    return host::items_value(is_list ? troupe_list : troupe_map, items.first(count));
}

TroupeValue read_object(Call& call, const zval& value, host::Arena& arena, std::size_t depth) {
    zend_object* object = Z_OBJ(value);
    const zend_class_entry* type = object->ce;

    if (type == zend_ce_closure) {
        return lend_closure(call, value);
    }
    if (type == subscription_class()) {
        return {.kind = troupe_subscription, .size = 0, .integer = subscription_number(object)};
    }
    if ((type->ce_flags & ZEND_ACC_ENUM) != 0) {
        const bool backed = type->enum_backing_type != IS_UNDEF;
        return read_value(
            call,
            *(backed ? zend_enum_fetch_case_value(object) : zend_enum_fetch_case_name(object)),
            arena, depth);
    }
    if (type->type != ZEND_USER_CLASS && type != zend_standard_class_def) {
        throw std::invalid_argument("a " + std::string(view_of(type->name)) + " cannot be passed");
    }
    return read_table(call, zend_std_get_properties(object), true, arena, depth);
}

void write_map(const TroupeValue& map, zval& out) {
    array_init_size(&out, map.size);
    for (std::size_t pair = 0; pair < map.size; ++pair) {
        const TroupeValue& key = map.items[2 * pair];
        zval item;
        write_value(map.items[2 * pair + 1], item);

        if (key.kind == troupe_integer) {
            zend_hash_index_update(Z_ARR(out), static_cast<zend_ulong>(key.integer), &item);
            continue;
        }

        zval name;
        write_value(key, name);
        if (Z_TYPE(name) > IS_STRING) {
            zend_hash_next_index_insert(Z_ARR(out), &item);
        } else {
            convert_to_string(&name);
            zend_symtable_update(Z_ARR(out), Z_STR(name), &item);
        }
        zval_ptr_dtor_nogc(&name);
    }
}

} // namespace

TroupeValue read_value(Call& call, const zval& value, host::Arena& arena, std::size_t depth) {
    switch (Z_TYPE(value)) {
    case IS_STRING:
        // A copy counts towards the limit on text, and outlasts a callback that changes the array.
        return arena.copy_text(view_of(Z_STR(value)));
    case IS_REFERENCE:
        return read_value(call, *Z_REFVAL(value), arena, depth);
    case IS_ARRAY:
        return read_table(call, Z_ARR(value), false, arena, depth);
    case IS_OBJECT:
        return read_object(call, value, arena, depth);
    default:
        TroupeValue scalar{};
        if (!read_scalar(value, scalar)) {
            throw std::invalid_argument("a resource cannot be passed");
        }
        return scalar;
    }
}

void write_value(const TroupeValue& value, zval& out) {
    switch (value.kind) {
    case troupe_boolean:
        ZVAL_BOOL(&out, value.integer != 0);
        break;
    case troupe_integer:
        ZVAL_LONG(&out, value.integer);
        break;
    case troupe_number:
        ZVAL_DOUBLE(&out, value.number);
        break;
    case troupe_string:
        ZVAL_STRINGL_FAST(&out, value.text, value.size);
        break;
    case troupe_list:
    case troupe_path:
        array_init_size(&out, value.size);
        for (const TroupeValue& item : host::items_of(value)) {
            zval element;
            write_value(item, element);
            zend_hash_next_index_insert_new(Z_ARR(out), &element);
        }
        break;
    case troupe_map:
        write_map(value, out);
        break;
    case troupe_subscription:
        make_subscription(value.integer, out);
        break;
    default:
        ZVAL_NULL(&out);
    }
}

bool make_closure(zval& callable, zval& closure) {
    zend_call_method_with_1_params(nullptr, zend_ce_closure, nullptr, "fromcallable", &closure,
                                   &callable);
    return EG(exception) == nullptr;
}

} // namespace troupe::php
