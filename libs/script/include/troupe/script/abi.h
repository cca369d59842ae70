/* The interface between Troupe and a script host: a shared library that runs one language.
 *
 * A host links nothing of Troupe. It exports `troupe_host`, and everything else passes through the
 * two tables here. No exception or long jump may cross in either direction. Except for `interrupt`,
 * all calls are made on the thread that steps the world, and they nest: a service may run a
 * script's observer before it returns.
 *
 * Within one `troupe_abi_version`, members may be appended to TroupeRuntime, TroupeEntityModel and
 * TroupeHost, whose `size` says how many bytes the side that filled it knows. Nothing else changes,
 * so a host keeps working with every later Troupe of the same version. Text is UTF-8, and ends with
 * a zero unless it has a size. A pointer to no items may be null, and others only where said. */
#pragma once

#include <troupe/script/abi_entity_model.h>
#include <troupe/script/abi_value.h>

/* NOLINTBEGIN(performance-enum-size): C cannot choose an enum's size. */

enum { troupe_abi_version = 1 };

/* The first hooks of every world. Layers and games add theirs after these. */
enum TroupeLifecycleHook {
    troupe_on_create,
    troupe_on_enable,
    troupe_on_start,
    troupe_on_fixed_update,
    troupe_on_update,
    troupe_on_disable,
    troupe_on_destroy,
    troupe_lifecycle_hook_count,
};

/* Those of the lifecycle included. */
enum { troupe_max_hooks = 32 };

/* NOLINTEND(performance-enum-size) */

/* One version of one file, as UTF-8 with no byte-order mark. */
typedef struct TroupeSource {
    const char* path; /* From the project's root, with forward slashes. */
    const char* text;
    size_t size;
    uint64_t version; /* Never repeats, even between files: the key for what a host compiles. */
} TroupeSource;

/* Why script code failed. It lasts until the next call to the host. */
typedef struct TroupeFailure {
    const char* path; /* As in TroupeSource; empty if unknown. */
    uint32_t line;    /* From 1; 0 if unknown. */
    const char* message;
    const char* trace; /* The calls that led there, innermost first, one a line. May be empty. */
    uint32_t column;   /* From 1, in characters; 0 if unknown. */
} TroupeFailure;

/* What Troupe offers a host. It outlives the host's state. Unless it answers a question, a function
 * that returns `int` returns 0 for failure, and leaves the reason in `error`. */
typedef struct TroupeRuntime {
    uint32_t size;
    uint32_t host_number;   /* The `size` of this host's function and object values. */
    TroupeContext* context; /* To be passed back to the functions that take one. */
    const char* root;       /* The project's folder, as an absolute path. */
    double time_budget;     /* Seconds, for messages: Troupe keeps the time. */
    size_t memory_budget;   /* Bytes, for the host to enforce if it is sandboxed. */

    /* As they were when the host was opened. */
    const TroupeService* const* services;
    size_t service_count;
    const TroupeHook* hooks; /* A hook's number is its place here. */
    size_t hook_count;
    const TroupeEntityModel* entity_model;

    /* Why the latest call failed. It lasts until another does. */
    const char* (*error)(TroupeContext* context);

    /* Writes to the scripts' output, and adds no line end. */
    void (*print)(TroupeContext* context, const char* text, size_t size);

    /* Reads a file of the project for the running script, which is reloaded when the file changes.
     * Sets `source` to null if there is no such file. */
    int (*read_module)(TroupeContext* context, const char* path, const TroupeSource** source);

    /* These two surround the running of a module's top level. The timers, subscriptions and systems
     * that it makes are then the module's own, and outlive the script that required it. */
    int (*begin_module)(TroupeContext* context, const TroupeSource* source);
    void (*end_module)(TroupeContext* context, int succeeded);

    /* Checks the properties of the script being instantiated against the schema that it declares,
     * which is a map or the JSON of one, and gives a map of them all, defaults included. */
    int (*apply_schema)(TroupeContext* context, const TroupeValue* schema, TroupeValue* properties);

    /* Whether the running callback has spent its time. Cheap enough to poll. */
    int (*overdue)(TroupeContext* context);

    /* Whether the timer or subscription was still active. */
    int (*cancel)(TroupeContext* context, int64_t subscription);

    /* The world's own generator, of 64 bits at a time. */
    uint64_t (*random)(TroupeContext* context);
    void (*seed_random)(TroupeContext* context, uint64_t seed);

    /* Seconds on the game's clock. */
    double (*elapsed)(TroupeContext* context);

    /* Gives the files that `troupe sdk` writes in the folder of that name, as a map from path to
     * text, for a host that compiles scripts against them. */
    int (*sdk)(TroupeContext* context, const char* name, TroupeValue* files);
} TroupeRuntime;

/* One language's runtime, for one world. A process may have several at once, on any threads. */
typedef struct TroupeHostState TroupeHostState;

/* One running copy of a file. A host extends it with whatever it needs. */
typedef struct TroupeScript {
    /* Bit `1 << hook` is set for each hook that exists; no other is called. */
    uint32_t hooks;
} TroupeScript;

/* What a host offers Troupe. A function that returns a failure returns null for success. */
typedef struct TroupeHost {
    uint32_t abi_version; /* Troupe refuses any but its own. */
    uint32_t size;

    /* Null if the runtime cannot start. `problem` may then be set to say what to install, in words
     * that last until this thread's next call. */
    TroupeHostState* (*open)(const TroupeRuntime* runtime, const char** problem);

    /* The last call, once every script is discarded and every reference released. */
    void (*close)(TroupeHostState* state);

    /* Checks a file without running it. */
    const TroupeFailure* (*compile)(TroupeHostState* state, const TroupeSource* source);

    /* Drops what was compiled from that version, and what it gave as a module. */
    void (*forget)(TroupeHostState* state, uint64_t version);

    /* Runs a file's top level. `entity_id` is a string or nil, and `properties` a map. On
     * success it sets `script`, which Troupe uses until `discard`. */
    const TroupeFailure* (*instantiate)(TroupeHostState* state, const TroupeSource* source,
                                        const TroupeValue* entity_id, const TroupeValue* properties,
                                        TroupeScript** script);

    /* `argument` is of the shape of the hook's parameter, or null if it has none. */
    const TroupeFailure* (*call_hook)(TroupeHostState* state, TroupeScript* script, uint32_t hook,
                                      const TroupeValue* argument);

    /* Frees a script, and calls no hook. */
    void (*discard)(TroupeHostState* state, TroupeScript* script);

    /* A function or object value that the host passes is good for the length of that call, and then
     * for as long as it is retained. Neither of these two runs script code. */
    void (*retain)(TroupeHostState* state, int64_t reference);
    void (*release)(TroupeHostState* state, int64_t reference);

    /* Unless `result` is null it takes the first result, which lasts until another is asked for.
     * Such a call may come in the middle of a change, so the host refuses it every service,
     * operation and write. */
    const TroupeFailure* (*call)(TroupeHostState* state, int64_t function,
                                 const TroupeValue* arguments, size_t count, TroupeValue* result);

    /* Called from another thread, again and again, while a callback is overdue. The running code
     * should soon ask `overdue` and, if so, fail in a way that scripts cannot catch. Null if the
     * language is trusted. */
    void (*interrupt)(TroupeHostState* state);
} TroupeHost;

/* The type of `troupe_host`, the one symbol that a host exports. The table lasts for good. */
typedef const TroupeHost* (*TroupeHostEntry)(void);
