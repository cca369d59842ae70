/* Values, and the one way to call a service. C and C++ share them. */
#ifndef TROUPE_VALUE_H
#define TROUPE_VALUE_H

#include "link.h"

#include <stdbool.h>

#ifdef __cplusplus
#include <stdexcept>

namespace troupe {

/// What a service throws when it cannot do its job.
struct Error : std::runtime_error {
    using runtime_error::runtime_error;
};

} // namespace troupe
#endif

/* The kinds of value. */
enum {
    TROUPE_NIL,
    TROUPE_BOOLEAN,
    TROUPE_INTEGER,
    TROUPE_NUMBER,
    TROUPE_STRING,
    TROUPE_LIST,
    TROUPE_MAP,
    TROUPE_PATH, /* An entity's path, from another language: a list of names. */
    TROUPE_SUBSCRIPTION = 10,
};

/* A value of any shape. It borrows its text and items. */
struct TroupeValue {
    uint32_t kind;
    uint32_t size; /* The bytes of a string, the items of a list, or the pairs of a map. */
    union {
        int64_t integer;
        double number;
        const char* text;
        const TroupeValue* items; /* For a map: key, value, key, value. */
    };
};

typedef struct TroupeVector2 {
    double x, y;
} TroupeVector2;

typedef struct TroupeVector3 {
    double x, y, z;
} TroupeVector3;

typedef struct TroupeVector4 {
    double x, y, z, w;
} TroupeVector4;

#ifdef __cplusplus
extern "C" {
#endif
extern __attribute__((visibility("hidden"))) TroupeLink* troupe_link;
#ifdef __cplusplus
}
#endif

/* An error's line is that of its return address, so calls that look alike must stay apart. */
#if defined(__clang__)
#define TROUPE_DETAIL_RARE __attribute__((cold, noinline, nomerge, unused))
#else
#define TROUPE_DETAIL_RARE __attribute__((cold, noinline, unused))
#endif

/* Fails the running callback with that message. In C++ it throws troupe::Error. */
TROUPE_DETAIL_RARE __attribute__((noreturn)) static void troupe_fail(const char* message) {
#ifdef __cplusplus
    throw troupe::Error(message);
#else
    troupe_link->fail(troupe_link, message);
    __builtin_unreachable();
#endif
}

/* These make a value, which borrows what it is given. */

static inline TroupeValue troupe_nil(void) {
    const TroupeValue value = {TROUPE_NIL, 0, {0}};
    return value;
}

static inline TroupeValue troupe_boolean(bool flag) {
    const TroupeValue value = {TROUPE_BOOLEAN, 0, {flag}};
    return value;
}

static inline TroupeValue troupe_integer(int64_t integer) {
    const TroupeValue value = {TROUPE_INTEGER, 0, {integer}};
    return value;
}

static inline TroupeValue troupe_number(double number) {
    TroupeValue value = {TROUPE_NUMBER, 0, {0}};
    value.number = number;
    return value;
}

/* A string that may hold zero bytes. */
static inline TroupeValue troupe_string_of(const char* text, size_t size) {
    TroupeValue value = {TROUPE_STRING, size < UINT32_MAX ? (uint32_t)size : UINT32_MAX, {0}};
    value.text = text;
    return value;
}

/* Nil for NULL. */
static inline TroupeValue troupe_string(const char* text) {
    return text ? troupe_string_of(text, __builtin_strlen(text)) : troupe_nil();
}

static inline TroupeValue troupe_list_of(const TroupeValue* items, size_t count) {
    TroupeValue value = {TROUPE_LIST, count < UINT32_MAX ? (uint32_t)count : UINT32_MAX, {0}};
    value.items = items;
    return value;
}

/* `items` holds a key and then a value for each pair. */
static inline TroupeValue troupe_map_of(const TroupeValue* items, size_t pairs) {
    TroupeValue value = troupe_list_of(items, pairs);
    value.kind = TROUPE_MAP;
    return value;
}

/* These read a value, and fail if it is of another kind. An integer serves as a number, and a whole
 * number as an integer. */

static inline bool troupe_as_boolean(TroupeValue value) {
    if (value.kind != TROUPE_BOOLEAN) {
        troupe_fail(troupe_link->mismatch(value, "true or false"));
    }
    return value.integer != 0;
}

static inline double troupe_as_number(TroupeValue value) {
    if (value.kind != TROUPE_NUMBER && value.kind != TROUPE_INTEGER) {
        troupe_fail(troupe_link->mismatch(value, "a number"));
    }
    return value.kind == TROUPE_NUMBER ? value.number : (double)value.integer;
}

static inline int64_t troupe_as_integer(TroupeValue value) {
    if (value.kind == TROUPE_NUMBER && value.number >= -0x1p63 && value.number < 0x1p63 &&
        (double)(int64_t)value.number == value.number) {
        return (int64_t)value.number;
    }
    if (value.kind != TROUPE_INTEGER) {
        troupe_fail(troupe_link->mismatch(value, "a whole number"));
    }
    return value.integer;
}

/* The rest is for the functions that are generated. */

static inline TroupeValue troupe_detail_checked(TroupeValue value) {
    const char* problem = troupe_link->check(value);
    if (problem) {
        troupe_fail(problem);
    }
    return value;
}

TROUPE_DETAIL_RARE static void troupe_detail_misplace(TroupeValue* results, size_t count) {
    troupe_link->misplace(troupe_link);
    for (size_t index = 0; index < count; ++index) {
        results[index] = troupe_nil();
    }
}

__attribute__((always_inline)) static inline void
troupe_detail_invoke(size_t number, const TroupeValue* arguments, size_t count,
                     TroupeValue* results, size_t result_count) {
    const TroupeLink* link = troupe_link;
    const TroupeLinkedService* linked = link->services + number;

    if (__atomic_load_n(&link->thread, __ATOMIC_RELAXED) != TROUPE_THIS_THREAD) {
        troupe_detail_misplace(results, result_count);
    } else if (!linked->call(link->context, linked->service, arguments, count, results)) {
        troupe_fail(troupe_link->error(troupe_link->context));
    }
}

#endif
