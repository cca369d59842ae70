/* The entity model, for the languages that expose it. Plain C.
 *
 * Nothing here hands out an address. A component is reached through its entity's handle at every
 * access, so a reference that a script keeps finds the same entity or fails, however rows move. */
#pragma once

#include <troupe/script/abi_value.h>

/* A component of an entity, or a part of one. */
typedef struct TroupePlace {
    uint64_t entity;    /* All ones for the world's resource of that type. */
    uint64_t target;    /* Which link of a relationship; 0 for the first. */
    uint32_t component; /* As the operations `define` and `find_component` number it. */
    uint32_t depth;
    const TroupeValue* path; /* Names and keys, or indices from 0. A field may go by either. */
} TroupePlace;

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
} TroupeEntityModel;
