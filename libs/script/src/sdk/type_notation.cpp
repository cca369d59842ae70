#include "sdk/type_notation.hpp"

#include "sdk/generators.hpp"

namespace troupe::detail {

std::string spell_type(const Type& type, const TypeNotation& notation, int depth) {
    constexpr int max_depth = 8;
    const Description& description = type.description();
    if (description.serializer || depth == max_depth) {
        return "any";
    }

    const auto around_element = [&](std::string_view pattern) {
        return filled(pattern, spell_type(*description.element, notation, depth + 1));
    };
    std::string text;

    switch (description.kind) {
    case TypeKind::boolean:
        return "boolean";
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        return std::string(notation.integer);
    case TypeKind::real:
        return "number";
    case TypeKind::string:
        return "string";
    case TypeKind::entity:
        return std::string(notation.entity);
    case TypeKind::enumeration:
        for (const Enumerator& enumerator : description.enumerators) {
            text += (text.empty() ? "" : " | ") + notation.literal(enumerator.name);
        }
        return text.empty() ? std::string(notation.nothing) : text;
    case TypeKind::array:
        text = notation.vector(description, depth);
        return text.empty() ? around_element(notation.list) : text;
    case TypeKind::list:
        return around_element(notation.list);
    case TypeKind::map:
        return around_element(notation.map);
    case TypeKind::optional:
        return around_element(notation.optional);
    case TypeKind::structure:
        for (const Field& field : description.fields) {
            text += (text.empty() ? "" : ", ") + notation.key(field.name) + ": " +
                    spell_type(field.authored_type(), notation, depth + 1);
        }
        return "{ " + text + " }";
    default:
        return "any";
    }
}

} // namespace troupe::detail
