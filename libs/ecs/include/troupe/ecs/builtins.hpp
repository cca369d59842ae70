#pragma once

#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/type.hpp>
#include <troupe/ecs/value.hpp>

#include <string>

// The components that every world has. Their names start with "troupe.", so that a game is free to
// have a Name of its own.

namespace troupe {

/// The hierarchy, as a relationship: exclusive and cascading, with siblings in a stable order.
struct ChildOf {
    static constexpr Storage storage = Storage::relationship;
};

/// Hides an entity and its descendants from queries that do not ask for them.
struct Disabled {};

/// A label for people. It need not be unique.
struct Name {
    static constexpr Storage storage = Storage::sparse;

    std::string text;
};

/// An object of free-form data. `World::set_metadata` and its kin keep it.
struct Metadata {
    static constexpr Storage storage = Storage::sparse;

    Value members;
};

void describe(Reflect<ChildOf>& type);
void describe(Reflect<Disabled>& type);
void describe(Reflect<Name>& type);
void describe(Reflect<Metadata>& type);

} // namespace troupe
