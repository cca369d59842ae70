#pragma once

#include "loading/value_reader.hpp"

namespace troupe::detail {

/// Reads an entity's own keys and components into the plan's last record.
class EntityReader {
public:
    EntityReader(LoadContext& context, ScenePlan& plan)
        : context_(context), plan_(plan), values_(context, plan.references) {}

    /// Leaves `id` to the caller, and returns `children` if that is there and is an array.
    JsonValue read(JsonValue entity, bool is_nested);

private:
    void read_tags(JsonValue tags);
    void read_components(JsonValue components, bool is_nested);
    void note_transform(TransformDomain domain, const JsonMember& member, const FieldPath& path,
                        bool is_nested);
    std::string hint_for_key(std::string_view key);

    LoadContext& context_;
    ScenePlan& plan_;
    ValueReader values_;
};

} // namespace troupe::detail
