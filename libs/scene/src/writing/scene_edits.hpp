#pragma once

#include "writing/text_edits.hpp"

#include <optional>
#include <unordered_map>

namespace troupe::detail {

using Document = std::shared_ptr<const JsonDocument>;

/// Where a scene file defines each of its ids.
class SceneOutline {
public:
    struct Place {
        JsonValue definition;
        JsonValue list; ///< The `entities`, `instances` or `children` that holds it.
        bool is_nested = false;

        /// Empty if `definition` is the entity's own. Otherwise it is a placement, and this is the
        /// entity's id in the prefab.
        std::string_view local_id = {};
    };

    explicit SceneOutline(const JsonDocument& document);

    std::optional<Place> try_find(std::string_view id) const;

    /// Throws if the file has no such entity.
    Place find(std::string_view id) const;

private:
    void add_list(JsonValue list, bool is_nested);

    const JsonDocument& document_;
    std::unordered_map<std::string_view, Place> places_;
};

/// A placement's overrides of one entity, in whichever form they are written, shaped like an
/// entity.
Value merged_overrides(const SceneOutline::Place& place);

struct FieldChange {
    std::string id;
    std::vector<std::string> path; ///< From the entity's definition.
    Value value;                   ///< Null deletes.
    double tolerance = 0;
};

// Each of these gives the edited document, and throws if the edit cannot be made.

/// Costs one parse for each change of the entity, or placement, that has the most.
Document change_fields(Document document, std::vector<FieldChange> changes);

Document revert_field(Document document, std::string_view id,
                      std::span<const std::string_view> path);

/// `json` is the text of a definition, and `parent` may be empty.
Document add_definition(const Document& document, std::string_view json, std::string_view parent);

Document remove_entities(Document document, std::span<const std::string> ids);

/// Moves the text of one of the file's own entities to another's children, or to the roots.
Document move_definition(Document document, std::string_view id, std::string_view parent);

/// Moves the text of an entity or placement to just before another's, or just after.
Document move_definition_beside(const Document& document, std::string_view id,
                                std::string_view other, bool after);

} // namespace troupe::detail
