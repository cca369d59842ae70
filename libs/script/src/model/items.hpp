#pragma once

#include "model/catalog.hpp"

namespace troupe::detail {

/// What a name means to the entity model. A handle stands for itself, even one that is dead or has
/// yet to arrive, and the world judges it. Any other name that finds nothing throws.
[[nodiscard]] Entity handle_of(const ServiceCall& call, const EntityName& name);

/// The same, but null for an id or path that finds nothing.
[[nodiscard]] Entity handle_or_null(const ServiceCall& call, const EntityName& name);

/// One of the `items` of an operation, or one of the `terms` of a query, whose value is its role.
struct GivenItem {
    const ExposedComponent& component;
    Entity target; ///< Null if none was given.
    const TroupeValue& value;
};

[[nodiscard]] std::vector<GivenItem> read_items(const ServiceCall& call, const Catalog& catalog,
                                                RestArguments arguments);

/// The given items with their values made. Throws for a link with no target.
[[nodiscard]] Bundle make_bundle(const ServiceCall& call, const Catalog& catalog,
                                 RestArguments arguments);

} // namespace troupe::detail
