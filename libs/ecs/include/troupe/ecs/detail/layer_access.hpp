#pragma once

// What Troupe's higher layers may do to a world, and a game may not.

#include <troupe/ecs/entity.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/ecs/fwd.hpp>

#include <functional>
#include <memory>

namespace troupe::detail {

/// For services that promise to act at once: `World::set_parent`, but the link changes now even in
/// a deferred scope, and only inherited disabling waits. Returns false if it had to be recorded
/// after all: in an observer or parallel code, in a query over one parent's children, or for an
/// entity that is only expected.
bool set_parent_at_once(World& world, Entity child, Entity parent);

/// Calls the function, for as long as it lives, as each `World::step` is about to begin.
void call_before_steps(World& world, std::weak_ptr<std::function<void()>> function);

/// Returns the way of failing that it replaces.
OnError exchange_on_error(World& world, OnError on_error);

} // namespace troupe::detail
