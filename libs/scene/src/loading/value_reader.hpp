#pragma once

#include "loading/scene_plan.hpp"

namespace troupe::detail {

/// The way down to a value, kept on the stack and spelt out only for a message.
struct FieldPath {
    const FieldPath* outer = nullptr;
    std::string_view key;
    std::optional<std::size_t> index = {};

    /// Such as `Script[1].module`. The entity's own `components` key is left out.
    std::string text() const;
};

/// Writes JSON into any described type, checking it as it goes.
class ValueReader {
public:
    /// Entity fields become placeholders for what is added to `references`.
    ValueReader(LoadContext& context, std::vector<Reference>& references)
        : context_(context), diagnostics_(context.diagnostics), references_(references) {}

    /// A transform's `parent` is left for the caller.
    void read_component(const ComponentCatalog::Entry& component, void* object, JsonValue json,
                        const FieldPath& path);

    void read(const Type& type, void* object, JsonValue json, const FieldOptions& options,
              const FieldPath& path);

    /// Whether the value is of that kind. Reports it if not.
    bool is_a(JsonKind kind, JsonValue json, const FieldPath& path) {
        return json.kind() == kind || accept_or_report(kind, json, path);
    }

    /// Warns of a member that nothing reads, and keeps it for `take_unknown`.
    void keep_unknown(const JsonMember& member, const FieldPath* outer, std::string message,
                      FunctionRef<std::string()> hint);

    bool has_unknown() const { return !unknown_.is_null(); }
    Value take_unknown() { return std::exchange(unknown_, {}); }

private:
    bool accept_or_report(JsonKind kind, JsonValue json, const FieldPath& path);

    void read_structure(const Description& description, void* object, JsonValue json,
                        const FieldPath& path, bool has_parent);
    void read_field(const Field& field, void* object, JsonValue json, const FieldPath& path);
    void read_array(const Description& description, void* object, JsonValue json,
                    const FieldOptions& options, const FieldPath& path);
    void read_container(const Description& description, void* object, JsonValue json,
                        const FieldOptions& options, const FieldPath& path);
    void read_real(const Type& type, void* object, JsonValue json, const FieldOptions& options,
                   const FieldPath& path);
    void read_whole(const Type& type, void* object, JsonValue json, const FieldOptions& options,
                    const FieldPath& path);
    void read_enumerator(const Type& type, void* object, JsonValue json, const FieldPath& path);
    void read_entity(Entity& entity, JsonValue json, const FieldPath& path);
    void read_serialized(const Description& description, void* object, JsonValue json,
                         const FieldPath& path);

    void check_numbers(JsonValue json, const FieldPath& path);
    void check_uri(JsonValue json, FieldHint hint);
    void check_attachment(const Field& module, JsonValue json, const FieldPath& path);

    LoadContext& context_;
    Diagnostics& diagnostics_;
    std::vector<Reference>& references_;
    Value unknown_;
};

} // namespace troupe::detail
