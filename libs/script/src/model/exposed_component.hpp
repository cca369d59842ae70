#pragma once

#include "model/script_object.hpp"

namespace troupe::detail {

/// How scripts see a component's values.
enum class Layout : std::uint8_t {
    tag,
    scalar, ///< One value, read and written whole.
    fields,
    object, ///< A script's own value. See ScriptObject.
};

inline constexpr std::array<std::string_view, 4> layout_names{"tag", "scalar", "fields", "object"};

/// One component type as scripts see it, whether a script, a project or C++ defined it.
struct ExposedComponent {
    const Type* type = nullptr;
    Layout layout = Layout::tag;

    /// Of a scalar: its type, less any serializer that a script gave it.
    const Type* scalar = nullptr;
    std::vector<Field> fields;

    /// A script's own numbers may be infinite. Those of the engine may not.
    ValueForm form = ValueForm::authored;

    /// What a script defined it with, which a second definition must repeat. Null for the others.
    Value definition;
    Converters converters;

    /// See `packed_layout`. The catalog fills it in.
    Value packed;

    [[nodiscard]] std::string name() const { return std::string(type->name()); }
    [[nodiscard]] bool is_relationship() const { return type->storage == Storage::relationship; }

    /// By name or by index. Throws if there is none.
    [[nodiscard]] const Field& field(const TroupeValue& key) const;

    // A whole value that is no object, as plain data.
    [[nodiscard]] Value read(const void* value) const;
    void write(const World& world, void* value, const Value& data) const;

    void write(const World& world, const Field& part, void* value, const Value& data) const;

    /// A new value from what a script gave, where nil means the default.
    [[nodiscard]] Boxed make(const World& world, const TroupeValue& given) const;
};

/// Whether scripts may name it: it has a name, and is no layer's private affair.
[[nodiscard]] bool is_exposable(const Type& type);

/// The view of a type that no script defined.
[[nodiscard]] ExposedComponent expose(const Type& type);

} // namespace troupe::detail
