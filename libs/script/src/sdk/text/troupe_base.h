/* The types and helpers of the C SDK.
 *
 * The strings, lists and values that a service returns, or a hook or callback is given, live until
 * the next callback. Copy what you keep.
 *
 * Names with `detail` in them are not for scripts, and may change. */
#ifndef TROUPE_BASE_H
#define TROUPE_BASE_H

#include "value.h"

/* Ids, or other strings. */
typedef struct TroupeList {
    size_t count;
    const char* const* items;
} TroupeList;

/* A timer or a listener. */
typedef struct TroupeSubscription {
    int64_t number;
} TroupeSubscription;

/* Nil, for a number or an integer that may be left out. */
#define TROUPE_NO_NUMBER __builtin_nan("0x7472")
#define TROUPE_NO_INTEGER INT64_MIN

/* Whether a number is anything but TROUPE_NO_NUMBER, which no comparison can tell. */
static inline bool troupe_has_number(double number) {
    const double none = TROUPE_NO_NUMBER;
    return __builtin_memcmp(&number, &none, sizeof(none)) != 0;
}

/* A list of the arguments, or a map of keys and values in turn, that lasts to the end of the
 * enclosing block. */
#define troupe_list(...)                                                                           \
    troupe_list_of(TROUPE_DETAIL_ITEMS(__VA_ARGS__) + 1, TROUPE_DETAIL_COUNT(__VA_ARGS__))
#define troupe_map(...)                                                                            \
    troupe_map_of(TROUPE_DETAIL_ITEMS(__VA_ARGS__) + 1, TROUPE_DETAIL_COUNT(__VA_ARGS__) / 2)

#define TROUPE_DETAIL_ITEMS(...) ((const TroupeValue[]){troupe_nil(), __VA_ARGS__})
#define TROUPE_DETAIL_COUNT(...)                                                                   \
    (sizeof(TROUPE_DETAIL_ITEMS(__VA_ARGS__)) / sizeof(TroupeValue) - 1)

/* The item of a list, counting from 0. Nil if there is none. */
static inline TroupeValue troupe_at(TroupeValue list, size_t index) {
    const bool is_list = list.kind == TROUPE_LIST || list.kind == TROUPE_PATH;
    return is_list && index < list.size ? list.items[index] : troupe_nil();
}

/* The member of a map. Nil if there is none. */
static inline TroupeValue troupe_get(TroupeValue map, const char* key) {
    const size_t size = __builtin_strlen(key);
    for (size_t pair = 0; map.kind == TROUPE_MAP && pair < map.size; ++pair) {
        const TroupeValue name = map.items[2 * pair];
        if (name.kind == TROUPE_STRING && name.size == size &&
            __builtin_memcmp(name.text, key, size) == 0) {
            return map.items[2 * pair + 1];
        }
    }
    return troupe_nil();
}

/* As troupe_as_number, these fail for a value of another kind. */

static inline const char* troupe_as_string(TroupeValue value) {
    if (value.kind != TROUPE_STRING) {
        troupe_fail(troupe_link->mismatch(value, "a string"));
    }
    return value.text;
}

static inline double troupe_detail_axis(TroupeValue value, size_t axis, size_t axes) {
    if (value.kind != TROUPE_LIST || value.size != axes) {
        const char* expected[] = {"2 numbers", "3 numbers", "4 numbers"};
        troupe_fail(troupe_link->mismatch(value, expected[axes - 2]));
    }
    return troupe_as_number(value.items[axis]);
}

static inline TroupeVector2 troupe_as_vector2(TroupeValue value) {
    const TroupeVector2 vector = {troupe_detail_axis(value, 0, 2), troupe_detail_axis(value, 1, 2)};
    return vector;
}

static inline TroupeVector3 troupe_as_vector3(TroupeValue value) {
    const TroupeVector3 vector = {troupe_detail_axis(value, 0, 3), troupe_detail_axis(value, 1, 3),
                                  troupe_detail_axis(value, 2, 3)};
    return vector;
}

static inline TroupeVector4 troupe_as_vector4(TroupeValue value) {
    const TroupeVector4 vector = {troupe_detail_axis(value, 0, 4), troupe_detail_axis(value, 1, 4),
                                  troupe_detail_axis(value, 2, 4), troupe_detail_axis(value, 3, 4)};
    return vector;
}

/* A map of this instance's properties, with the schema's defaults. It lives as long as the
 * instance. */
static inline TroupeValue troupe_properties(void) {
    return troupe_link->properties(troupe_link);
}

/* One of them, or nil. */
static inline TroupeValue troupe_property(const char* name) {
    return troupe_get(troupe_properties(), name);
}

/* Stops a timer or a listener, and says whether it was still active. */
static inline bool troupe_cancel(TroupeSubscription subscription) {
    return troupe_link->cancel(troupe_link, subscription.number) != 0;
}

/* Names an entity by its handle, as an argument to a service. */
#define troupe_handle(handle) (troupe_detail_name_handle(handle).bytes)

/* The rest is for the macro above and the functions that are generated. */

/* No id or path can equal the mark, which is not UTF-8. The handle follows its terminator. */
#define TROUPE_DETAIL_MARK "\xff\xfe<-id\xff"

typedef struct TroupeDetailHandleName {
    char bytes[sizeof(TROUPE_DETAIL_MARK) + sizeof(int64_t)];
} TroupeDetailHandleName;

static inline TroupeDetailHandleName troupe_detail_name_handle(int64_t handle) {
    TroupeDetailHandleName name = {TROUPE_DETAIL_MARK};
    __builtin_memcpy(name.bytes + sizeof(TROUPE_DETAIL_MARK), &handle, sizeof(handle));
    return name;
}

static inline TroupeValue troupe_detail_pass_entity(const char* name) {
    if (name && *name == '\xff' && __builtin_strcmp(name, TROUPE_DETAIL_MARK) == 0) {
        TroupeValue handle = troupe_integer(0);
        __builtin_memcpy(&handle.integer, name + sizeof(TROUPE_DETAIL_MARK), sizeof(int64_t));
        return handle;
    }
    return troupe_string(name);
}

static inline TroupeValue troupe_detail_pass_subscription(TroupeSubscription subscription) {
    const TroupeValue value = {TROUPE_SUBSCRIPTION, 0, {subscription.number}};
    return value;
}

static inline TroupeValue* troupe_detail_allocate_values(size_t count) {
    return (TroupeValue*)troupe_link->allocate(count * sizeof(TroupeValue));
}

static inline TroupeValue troupe_detail_pass_list(TroupeList list, bool of_entities) {
    TroupeValue* items = troupe_detail_allocate_values(list.count);
    for (size_t index = 0; index < list.count; ++index) {
        const char* text = list.items[index];
        items[index] = of_entities ? troupe_detail_pass_entity(text) : troupe_string(text);
    }
    return troupe_list_of(items, list.count);
}

/* The last of `arguments` is a list of further ones, a single one, or nil for none. */
static inline void troupe_detail_invoke_spread(size_t number, const TroupeValue* arguments,
                                               size_t count, TroupeValue* results,
                                               size_t result_count) {
    const TroupeValue rest = arguments[count - 1];
    if (rest.kind != TROUPE_LIST) {
        troupe_detail_invoke(number, arguments, count - (rest.kind == TROUPE_NIL), results,
                             result_count);
        return;
    }

    const size_t total = count - 1 + rest.size;
    TroupeValue* all = troupe_detail_allocate_values(total);
    for (size_t index = 0; index < total; ++index) {
        all[index] = index < count - 1 ? arguments[index] : rest.items[index - (count - 1)];
    }
    troupe_detail_invoke(number, all, total, results, result_count);
}

static inline const char* troupe_detail_take_string(TroupeValue value) {
    return value.kind == TROUPE_STRING ? troupe_link->keep(value).text : NULL;
}

static inline TroupeList troupe_detail_take_list(TroupeValue value) {
    const char** items = (const char**)troupe_link->allocate(value.size * sizeof(char*));
    for (size_t index = 0; index < value.size; ++index) {
        items[index] = troupe_detail_take_string(value.items[index]);
    }

    const TroupeList list = {value.size, items};
    return list;
}

static inline TroupeSubscription troupe_detail_take_subscription(TroupeValue value) {
    const TroupeSubscription subscription = {value.integer};
    return subscription;
}

#endif
