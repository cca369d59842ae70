/* What passes between a compiled script and the host that loads it. Not for scripts.
 *
 * Each build of Troupe compiles scripts afresh, so all of this may change. */
#ifndef TROUPE_LINK_H
#define TROUPE_LINK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct TroupeValue TroupeValue;
typedef struct TroupeContext TroupeContext;
typedef struct TroupeService TroupeService;
typedef struct TroupeLink TroupeLink;

/* `arguments` is a list, and `data` is what was passed along with the function. */
typedef void (*TroupeCallback)(TroupeValue arguments, void* data);

typedef struct TroupeLinkedService {
    int (*call)(TroupeContext* context, const TroupeService* service, const TroupeValue* arguments,
                size_t count, TroupeValue* results);
    const TroupeService* service;
} TroupeLinkedService;

/* What the host offers one loaded library. */
struct TroupeLink {
    const void* thread; /* The one that may call services now, if any. */
    TroupeContext* context;
    const TroupeLinkedService* services;
    const char* (*error)(TroupeContext* context);
    void* output; /* A FILE that leads to Troupe's output. */

    /* These two end the running callback, and do not return. */
    void (*fail)(TroupeLink* link, const char* message);
    void (*quit)(TroupeLink* link, const char* message, int status);

    /* Fails the script for calling a service when or where it may not. */
    void (*misplace)(TroupeLink* link);
    void (*at_end)(TroupeLink* link, void (*function)(void*), void* data);

    /* What these two give lasts until the callback ends. `keep` also terminates each string. */
    void* (*allocate)(size_t size);
    TroupeValue (*keep)(TroupeValue value);

    /* Why a value cannot be passed, or null; and the words for one of the wrong kind. */
    const char* (*check)(TroupeValue value);
    const char* (*mismatch)(TroupeValue value, const char* expected);

    /* `drop`, unless null, is called on `data` once the function is no longer wanted. */
    TroupeValue (*lend)(TroupeCallback function, void* data, void (*drop)(void*));
    int (*cancel)(TroupeLink* link, int64_t subscription);

    TroupeValue (*properties)(TroupeLink* link);
    void (*apply_schema)(TroupeLink* link, TroupeValue schema);
};

/* What a library offers the host. */
typedef struct TroupeEntry {
    void (*declare_schema)(void); /* Null if it has none. */
    int schema_needs_constructors;
    void (*hooks[32])(const TroupeValue* argument);
} TroupeEntry;

/* Threads are told apart at every service call, so this must cost next to nothing. */
#if defined(__x86_64__) || defined(__aarch64__)
#define TROUPE_THIS_THREAD __builtin_thread_pointer()
#else
#include <pthread.h>
#define TROUPE_THIS_THREAD ((const void*)pthread_self())
#endif

#ifdef __cplusplus
}
#endif

#endif
