#pragma once

#include "formats/document.hpp"
#include "values/saved_types.hpp"

#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/type.hpp>

#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// A save or a delta, migrated, checked and built into values, with no world touched yet. Entities
/// go by the handles that they were saved with.
struct Contents {
    struct Link {
        const Type* type;
        Entity target;
        std::int64_t order = 0;
        /// Empty for one that is being removed.
        Boxed value = {};
    };

    struct Entry {
        Entity entity;
        std::vector<Boxed> components = {};
        std::vector<Link> links = {};
        /// They become its last children, in this order.
        std::vector<Entity> children = {};
        /// The position of the entry that lists this one among its children, if any does.
        std::optional<std::size_t> parent = {};

        // Only in a delta.
        std::vector<const Type*> removed = {};
        std::vector<Link> unlinked = {};
    };

    /// Null if there is no entry for it.
    Entry* find(Entity entity);

    Value header;
    std::string holds;
    /// The version to migrate from. Empty if nothing is.
    std::optional<std::uint32_t> data_version;

    std::vector<Boxed> resources;
    std::vector<Entry> entries;
    std::unordered_map<Entity, std::size_t> positions;

    /// The names that the world does not know: of types and fields, and of types alone.
    std::set<std::string> unknown;
    std::set<std::string> unknown_types;
};

struct ReadOptions {
    /// A delta comes from a running game, and is never migrated.
    bool migrate = true;
    /// Whether what the world does not know is kept, as `Leftovers`.
    bool keep_unknown = true;
    bool keep_unique = true;
    bool with_resources = true;
    /// Applied to the references inside values.
    FunctionRef<Entity(Entity)> remap = {};
};

/// Throws Error, saying where, for anything that is wrong with the document or does not fit the
/// world's types. Links and children may still name entities that it has no entry for.
Contents read_contents(const World& world, DocumentReader& document, const std::string& name,
                       const ReadOptions& options);

/// A name from the header, as the world now knows it. Null if it does not, or never saves it.
const Type* saved_type(const World& world, const Contents& contents, std::string name);

/// A member that the format requires.
const Value& required(const Value& object, std::string_view key);

} // namespace troupe::detail
