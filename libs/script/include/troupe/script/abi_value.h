/* Values and services as they cross between Troupe and a script host. Plain C. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(performance-enum-size): C cannot choose an enum's size. */

/* What a value is, and which of its members hold it. */
enum TroupeKind {
    troupe_nil,
    troupe_boolean,      /* `integer` is 0 or 1. */
    troupe_integer,      /* Entity handles are integers. */
    troupe_number,       /* `number`. */
    troupe_string,       /* `size` bytes of `text`, with no terminator promised. */
    troupe_list,         /* `size` values in `items`. An empty list also serves as an empty map. */
    troupe_map,          /* `size` pairs in `items`: key, value, key, value. */
    troupe_path,         /* An object-path handle: `size` names in `items`, from a root down. */
    troupe_function,     /* Something callable, known to host number `size` as `integer`. */
    troupe_object,       /* Any other value of host number `size`. Other hosts see nil. */
    troupe_subscription, /* `integer` is what TroupeRuntime.cancel takes. */
};

/* What a parameter accepts or a result holds: for SDKs and documentation. A host converts values by
 * their own kind, and Troupe checks them. */
enum TroupeShape {
    troupe_shape_any,
    troupe_shape_boolean,
    troupe_shape_integer,
    troupe_shape_number,
    troupe_shape_string,
    troupe_shape_entity, /* In: a handle, stable id, path or path handle. Out: a stable id. */
    troupe_shape_vec2,
    troupe_shape_vec3,
    troupe_shape_vec4,
    troupe_shape_function,
    troupe_shape_subscription,
};

/* Bits that qualify a shape. */
enum TroupeShapeFlags {
    troupe_nullable = 1,  /* May be nil. */
    troupe_omittable = 2, /* May be left out of a call. */
    troupe_list_of = 4,   /* A list of the shape. */
    troupe_variadic = 8,  /* Stands for all remaining arguments. */
};

/* A call that passes one of these is refused. */
enum TroupeLimits {
    troupe_max_results = 8,
    troupe_max_value_depth = 64,
    troupe_max_value_items = 1 << 20, /* In all the lists and maps of one call. */
    troupe_max_value_bytes = 1 << 26, /* In all the strings inside them. */
};

/* NOLINTEND(performance-enum-size) */

/* A borrowed value. What a host passes lasts until the call returns; what Troupe returns lasts
 * until the host's next call. */
typedef struct TroupeValue {
    uint32_t kind; /* A TroupeKind. All zeros is nil. */
    uint32_t size;
    union {
        int64_t integer;
        double number;
        const char* text;
        const struct TroupeValue* items;
    };
} TroupeValue;

/* A parameter, or a result, of a service. */
typedef struct TroupeParameter {
    const char* name;     /* Empty for a result. */
    uint32_t shape;       /* A TroupeShape. */
    uint32_t flags;       /* TroupeShapeFlags. */
    TroupeValue fallback; /* Taken in place of nil or a missing argument. */
} TroupeParameter;

/* One script runtime's link to one world. */
typedef struct TroupeContext TroupeContext;

/* A function that scripts may call. It lasts as long as its world. */
typedef struct TroupeService {
    const char* group; /* "Tags"; empty for a function of the SDK's root. */
    const char* name;  /* "add" */
    const char* help;
    const TroupeParameter* parameters;
    const TroupeParameter* results; /* A language with single results returns several as a list. */
    uint32_t parameter_count;
    uint32_t result_count;

    /* Fills `result_count` results and returns 1, or returns 0 and leaves TroupeRuntime.error. */
    int (*call)(TroupeContext* context, const struct TroupeService* service,
                const TroupeValue* arguments, size_t count, TroupeValue* results);

    /* 1 if it changes nothing, and so runs no script's code before it returns. */
    uint32_t reads_only;
} TroupeService;

/* A function that a script may define, for Troupe to call. */
typedef struct TroupeHook {
    const char* name; /* "on_update" */
    const char* help;
    const TroupeParameter* parameter; /* A number or a string; null if it takes nothing. */
} TroupeHook;
