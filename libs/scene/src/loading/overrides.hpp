#pragma once

#include "loading/prefab_library.hpp"

#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::detail {

/// Whether an entity or a placement may have that key.
bool is_definition_key(std::string_view name);

/// The keys from a definition down to a field: `Sprite.color` is `components`, `Sprite`, `color`.
std::vector<std::string_view> parse_field_path(std::string_view dotted);

/// What one key of `overrides` aims at.
struct OverrideKey {
    std::string_view target;

    /// The keys from the target's definition down to the value. Empty for the whole entity.
    std::vector<std::string_view> path;
};

/// Reads `body`, `body.Transform3D.position` or `body.enabled`. Ids may have dots of their own, so
/// the target is the longest that the prefab declares.
OverrideKey parse_override_key(std::string_view key, const PrefabFile& prefab);

/// Each override copies its entity's definition. This bounds the copying for one entity.
inline constexpr std::size_t max_copied_nodes = std::size_t{1} << 24U;

/// An entity or placement as overrides have left it so far.
struct Definition {
    JsonValue json;

    /// The depth of the placement whose overrides delete it, the outermost being 1; or else 0.
    std::size_t deleted_by = 0;

    /// What its merges have cost.
    std::size_t copied_nodes = 0;

    /// Owns `json` once it differs from the file's.
    std::shared_ptr<const JsonDocument> merged = {};
};

/// The `overrides` of one placement.
class Overrides {
public:
    Overrides(JsonValue overrides, const PrefabFile& prefab, std::size_t depth,
              Diagnostics& diagnostics);

    /// Applies those that aim at this id, in the order they were written.
    void apply(std::string_view local_id, Definition& definition);

    /// Notes that they found their target, unless a placement further in has deleted it.
    void mark_used(std::string_view local_id, const Definition& definition);

    void warn_of_unused(const PrefabFile& prefab, Diagnostics& diagnostics) const;

private:
    struct Entry {
        OverrideKey key;
        JsonValue patch;
        SourcePosition position;
        bool is_used = false;

        bool deletes() const { return key.path.empty() && patch.is_null(); }
    };

    std::span<Entry> aimed_at(std::string_view local_id);

    std::size_t depth_;

    /// Sorted by target.
    std::vector<Entry> entries_;
};

} // namespace troupe::detail
