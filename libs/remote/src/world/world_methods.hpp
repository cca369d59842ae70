// The methods that every server has.
#pragma once

#include "rpc/methods.hpp"
#include "world/subject.hpp"

namespace troupe::remote {

/// Gives what the next request is about. Throws if there is nothing.
using CurrentSubject = std::function<Subject&()>;

/// The `world.` methods that read entities, and those that change them.
void add_reading_methods(Methods& methods, const CurrentSubject& subject);
void add_changing_methods(Methods& methods, const CurrentSubject& subject);

/// `world.checkpoint` and `world.restore`.
void add_checkpoint_methods(Methods& methods, const CurrentSubject& subject);

/// One for each service of the subject's world, as it is now, that takes no function.
void add_service_methods(Methods& methods, const CurrentSubject& subject);

inline Parameter entity_parameter() {
    return {"entity", Takes::entity, "A stable id, a path of names, or a handle."};
}

} // namespace troupe::remote
