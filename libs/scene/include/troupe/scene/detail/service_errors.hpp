#pragma once

// How services, in this layer and those above it, refuse what they are given.

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/value.hpp>

#include <initializer_list>

namespace troupe::detail {

/// Throws unless the entity `exists`.
void require_existing(const World& world, Entity entity);

/// Throws if any string or key in it is not UTF-8, and so would not survive a JSON file.
void require_utf8(const Value& value);

/// Passes on an error from a layer that knows only handles, with these entities named in it by
/// their stable ids, as their author knows them. Give them in the order in which it names them.
[[noreturn]] void fail_with_ids(const World& world, const Error& error,
                                std::initializer_list<Entity> entities);

} // namespace troupe::detail
