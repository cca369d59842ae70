// What the generators of the C and C++ SDKs share. A C++ script may include either.
#pragma once

#include "sdk/generators.hpp"

#include <array>

namespace troupe::detail::c_family {

/// The keywords of both languages, and the lower-case macros of their standard headers.
constexpr std::string_view keywords =
    "alignas alignof and and_eq asm assert auto bitand bitor bool break case catch char char8_t "
    "char16_t char32_t class co_await co_return co_yield compl complex concept const const_cast "
    "consteval constexpr constinit continue decltype default delete do double dynamic_cast else "
    "enum errno explicit export extern false float for friend goto if inline int linux long "
    "mutable namespace new noexcept noreturn not not_eq nullptr operator or or_eq private "
    "protected public register reinterpret_cast requires restrict return short signed sizeof "
    "static static_assert static_cast stderr stdin stdout struct switch template this thread_local "
    "throw true try typedef typeid typename typeof union unix unsigned using virtual void volatile "
    "wchar_t while xor xor_eq";

constexpr std::array<std::string_view, 4> axes{"x", "y", "z", "w"};

[[nodiscard]] inline std::string name_of(const TroupeParameter& parameter) {
    return identifier_for(parameter.name, keywords);
}

/// 2 to 4 for a single vector that cannot be nil; otherwise 0.
[[nodiscard]] inline std::size_t axes_of(const TroupeParameter& parameter) {
    const bool is_vector = parameter.shape >= troupe_shape_vec2 &&
                           parameter.shape <= troupe_shape_vec4 &&
                           (parameter.flags & (troupe_list_of | troupe_nullable)) == 0;
    return is_vector ? parameter.shape - troupe_shape_vec2 + 2 : 0;
}

[[nodiscard]] inline bool is_text(const TroupeParameter& parameter) {
    return parameter.shape == troupe_shape_string || parameter.shape == troupe_shape_entity;
}

/// Two to four numbers, which a script gets as a vector.
[[nodiscard]] bool results_make_vector(const TroupeService& service);

/// `troupe_number(name.x), troupe_number(name.y)`
[[nodiscard]] std::string axis_values(const TroupeParameter& vector);

[[nodiscard]] std::string joined(std::span<const std::string> parts);

/// The service's place in the table.
[[nodiscard]] std::string number_of(const SdkSubject& subject, const TroupeService& service);

/// The lines of a comment on the hooks, each after `margin`.
[[nodiscard]] std::string describe_hooks(const SdkSubject& subject, std::string_view margin,
                                         std::string_view text_type);

} // namespace troupe::detail::c_family
