/* The baseline is bare_larger, in another shared library, called through a pointer. */
#include <dlfcn.h>
#include <troupe.h>

static double (*larger)(double, double);

void on_create(void) {
    if (troupe_bench_is_bare()) {
        *(void**)&larger = dlsym(dlopen(troupe_bench_library(), RTLD_NOW), "bare_larger");
    }
}

void on_update(void) {
    const int64_t size = troupe_bench_size();
    double sum = 0;

    if (larger) {
        for (int64_t i = 0; i < size; ++i) {
            sum += larger((double)i, 0.5);
        }
    } else {
        for (int64_t i = 0; i < size; ++i) {
            sum += troupe_bench_larger((double)i, 0.5);
        }
    }
    troupe_bench_report(sum);
}
