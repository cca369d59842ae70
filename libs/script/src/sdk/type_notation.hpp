// The type of a component's field, for the languages whose types are spelled out in place.
#pragma once

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/type.hpp>

#include <string>
#include <string_view>

namespace troupe::detail {

/// What differs between those languages. In a pattern, `@` stands for the element's type.
struct TypeNotation {
    std::string_view integer;
    std::string_view entity;
    std::string_view nothing; ///< An enumeration with no enumerators.
    std::string_view list;
    std::string_view map;
    std::string_view optional;

    std::string (*literal)(std::string_view text);
    std::string (*key)(std::string_view field);

    /// Of an array that lies inside `depth` other types, if scripts see it as a vector; or empty.
    std::string (*vector)(const Description& array, int depth);
};

[[nodiscard]] std::string spell_type(const Type& type, const TypeNotation& notation, int depth = 0);

} // namespace troupe::detail
