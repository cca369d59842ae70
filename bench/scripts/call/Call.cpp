// The baseline is bare_larger, in another shared library, called through a pointer.
#include <dlfcn.h>
#include <troupe.hpp>

double (*larger)(double, double);

void on_create() {
    if (Bench::is_bare()) {
        void* library = dlopen(Bench::library().c_str(), RTLD_NOW);
        larger = reinterpret_cast<decltype(larger)>(dlsym(library, "bare_larger"));
    }
}

void on_update() {
    const std::int64_t size = Bench::size();
    double sum = 0;

    if (larger != nullptr) {
        for (std::int64_t i = 0; i < size; ++i) {
            sum += larger(static_cast<double>(i), 0.5);
        }
    } else {
        for (std::int64_t i = 0; i < size; ++i) {
            sum += Bench::larger(static_cast<double>(i), 0.5);
        }
    }
    Bench::report(sum);
}
