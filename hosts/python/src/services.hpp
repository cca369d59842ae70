// Binds the service table, and the entity model's operations. Nothing here knows one by name.
#pragma once

#include "host.hpp"

namespace troupe::python {

/// A list of (group, name, help, parameters, bind) for the package to build its modules from. A
/// parameter is (name, omittable, variadic, default), and `bind(name, doc, keywords)` makes the
/// function.
[[nodiscard]] Object describe_services(Host& host, std::span<const TroupeService* const> services);

} // namespace troupe::python
