/* The entity model, for the languages that expose it. Plain C.
 *
 * A place reaches a component through its entity's handle at every access, so a reference that a
 * script keeps finds the same entity or fails, however rows move. A column is an address, and its
 * host must see to it that no script uses one past its time. */
#pragma once

#include <troupe/script/abi_value.h>

/* A component of an entity, or a part of one. */
typedef struct TroupePlace {
    uint64_t entity;         /* All ones for the world's resource of that type. */
    uint64_t target;         /* Which link of a relationship; 0 for the first. */
    uint32_t component;      /* As the operations `define` and `find_component` number it. */
    uint32_t depth;          /* How many steps `path` has; 0 for the whole component. */
    const TroupeValue* path; /* Names and keys, or indices from 0. A field may go by either. */
} TroupePlace;

/* One packed component's values in the current batch of a query loop. The operation `describe` says
 * whether a component is packed, and where its numbers lie. */
typedef struct TroupeColumn {
    void* data; /* Null if this batch lacks the component. */
    size_t count;
    size_t stride;   /* In bytes. */
    int can_abandon; /* False in a loop that began while changes were already being deferred. */
} TroupeColumn;

/* Memory that no table uses any more, or soon will not. */
typedef struct TroupeAbandoned TroupeAbandoned;

/* Its functions fail as those of TroupeRuntime do. */
typedef struct TroupeEntityModel {
    uint32_t size;

    /* Defining, spawning, querying and the rest, each described and called as a service is. They
     * are what a language's own API is written over, and are not for scripts.
     *
     * Those that take `items` take three arguments for each component: its number, the target of a
     * relationship or nil, and its value or nil for the default. */
    const TroupeService* const* operations;
    size_t operation_count;

    /* Whether the entity has the component. With `mark`, it is also marked changed. */
    int (*find)(TroupeContext* context, const TroupePlace* place, int mark);

    /* A component of the kind "object" reads as that object. If none has been made yet, it reads as
     * nil or as loaded data, and the host makes one and writes it back. */
    int (*read)(TroupeContext* context, const TroupePlace* place, TroupeValue* value);

    /* Writes in place, at once, and marks the component changed. No observer is told. */
    int (*write)(TroupeContext* context, const TroupePlace* place, const TroupeValue* value);

    /* Good until that loop closes, which it does when its callback returns if not before. With
     * `mark`, the values are marked changed. */
    int (*column)(TroupeContext* context, int64_t loop, uint32_t component, int mark,
                  TroupeColumn* column);

    /* For a host that cannot call back every pointer into the current batch. They go on reaching
     * the same entities until the last open loop closes. The table then moves, and they reach a
     * copy that lasts until `free_abandoned`. Freed before then, it has cost nothing. Null on
     * failure. */
    TroupeAbandoned* (*abandon)(TroupeContext* context, int64_t loop);

    /* May be called on any thread, and after the world has gone. */
    void (*free_abandoned)(TroupeAbandoned* abandoned);
} TroupeEntityModel;
