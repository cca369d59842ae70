// Each language's SDK is written from the service table by one function. The parts that no table
// describes are the files of text/.
#pragma once

#include <troupe/script/abi_value.h>
#include <troupe/script/language_sdk.hpp>

#include <span>

namespace troupe {
struct Type;
}

namespace troupe::detail {

struct ServiceGroup {
    std::string name; ///< Empty for the SDK's root.
    std::vector<const TroupeService*> services;
};

/// What an SDK declares.
struct SdkSubject {
    /// A service's place here is its place in TroupeRuntime.services.
    std::span<const TroupeService* const> services;
    std::vector<ServiceGroup> groups;
    std::span<const TroupeHook> hooks;
    std::vector<const Type*> components; ///< Those that scripts may name, in order of name.
};

[[nodiscard]] inline std::span<const TroupeParameter> parameters_of(const TroupeService& service) {
    return {service.parameters, service.parameter_count};
}

[[nodiscard]] inline std::span<const TroupeParameter> results_of(const TroupeService& service) {
    return {service.results, service.result_count};
}

[[nodiscard]] inline bool has_flag(const TroupeParameter& parameter, TroupeShapeFlags flag) {
    return (parameter.flags & flag) != 0;
}

/// Whether a script may give nil for the parameter, or get it as the result.
[[nodiscard]] inline bool may_be_nil(const TroupeParameter& parameter, bool is_result) {
    // An entity that may be missing from a result is declared optional, and so is not omittable.
    const bool nullable = has_flag(parameter, troupe_nullable);
    const bool omittable = has_flag(parameter, troupe_omittable);
    return is_result ? nullable && !omittable : nullable || omittable;
}

/// The pattern, with `text` for each `@`.
[[nodiscard]] std::string filled(std::string_view pattern, std::string_view text);

/// Only ASCII letters change.
[[nodiscard]] std::string in_lower_case(std::string text);

/// A name that is legal in any of the languages, and is none of `keywords`, which are separated by
/// spaces. A keyword gains an underscore at its end, and other characters are spelled as numbers.
[[nodiscard]] std::string identifier_for(std::string_view text, std::string_view keywords);

/// Help comes from projects too. This keeps it on one line, and from ending a comment or a
/// documentation string in any of the languages.
[[nodiscard]] std::string comment_text(std::string_view help);

using SdkFiles = std::vector<GeneratedFile>;

[[nodiscard]] SdkFiles lua_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles luau_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles javascript_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles python_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles c_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles cpp_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles csharp_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles java_sdk(const SdkSubject& subject);
[[nodiscard]] SdkFiles php_sdk(const SdkSubject& subject);

} // namespace troupe::detail
