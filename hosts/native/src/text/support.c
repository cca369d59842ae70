/* Linked into every script, and compiled in its language. The linker sends the script's uses of
 * each NAME to __wrap_NAME here, so nothing changes for the rest of the process. */
#include <troupe/link.h>

#include <stdarg.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C" {
#endif

extern const TroupeEntry troupe_entry;

TroupeLink* troupe_link;
FILE* __wrap_stdout;

/* The one symbol that a script exports. */
__attribute__((visibility("default"))) const TroupeEntry* troupe_attach(TroupeLink* link) {
    troupe_link = link;
    __wrap_stdout = (FILE*)link->output;
    return &troupe_entry;
}

/* Printing */

int __wrap_vprintf(const char* format, va_list arguments) {
    return vfprintf(__wrap_stdout, format, arguments);
}

int __wrap_printf(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const int written = vfprintf(__wrap_stdout, format, arguments);
    va_end(arguments);
    return written;
}

int __wrap_puts(const char* text) {
    return fprintf(__wrap_stdout, "%s\n", text);
}

int __wrap_putchar(int letter) {
    return fputc(letter, __wrap_stdout);
}

/* Ending */

int __wrap___cxa_atexit(void (*function)(void*), void* data, void* library) {
    (void)library;
    troupe_link->at_end(troupe_link, function, data);
    return 0;
}

void __wrap_exit(int status) {
    troupe_link->quit(troupe_link,
                      "a script cannot exit the process; the service quit ends the run", status);
}

void __wrap__exit(int status) {
    __wrap_exit(status);
}

void __wrap__Exit(int status) {
    __wrap_exit(status);
}

void __wrap_quick_exit(int status) {
    __wrap_exit(status);
}

void __wrap_abort(void) {
    troupe_link->quit(troupe_link, "abort was called", 1);
}

void __wrap___assert_fail(const char* condition, const char* file, unsigned line,
                          const char* function) {
    char message[1024];
    (void)file;
    (void)line;
    (void)function;
    snprintf(message, sizeof(message), "assertion failed: %s", condition);
    troupe_link->quit(troupe_link, message, 1);
}

#ifdef __cplusplus
}
#endif
