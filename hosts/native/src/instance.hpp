#pragma once

#include "image.hpp"

#include <host/references.hpp>

#include <memory_resource>

namespace troupe::native {

/// Code of a script that is to run later, once.
struct Ending {
    void (*function)(void*) = nullptr;
    void* data = nullptr;
};

/// A function that a script has lent to Troupe.
struct Closure {
    Instance* owner = nullptr; ///< Null once that has ended.
    TroupeCallback function = nullptr;
    Ending drop;
};

/// The functions lent by one world's scripts.
class Closures : public host::References<std::unique_ptr<Closure>> {
public:
    /// Runs no code of the script: what has lost its last holder joins its owner's `spent`.
    void let_go(std::int64_t reference);
};

struct Instance : TroupeScript {
    const TroupeRuntime& runtime;
    Closures& closures;
    std::shared_ptr<Image> image;
    std::vector<std::byte> variables; ///< Out of date while it is the image's resident.

    std::pmr::monotonic_buffer_resource memory{256};
    TroupeValue properties{}; ///< In `memory`.

    std::map<std::int64_t, Closure*> lent;
    std::vector<Ending> spent;   ///< To run when its next callback ends.
    std::vector<Ending> endings; ///< From `atexit` and static objects, to run last first.
};

inline void Closures::let_go(std::int64_t reference) {
    const std::unique_ptr<Closure> closure = release(reference).value_or(nullptr);
    if (closure && closure->owner != nullptr) {
        closure->owner->lent.erase(reference);
        if (closure->drop.function != nullptr) {
            closure->owner->spent.push_back(closure->drop);
        }
    }
}

} // namespace troupe::native
