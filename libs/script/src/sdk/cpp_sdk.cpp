#include "sdk/c_family.hpp"

#include <charconv>

namespace troupe::detail {

namespace c_family::cpp_header {

namespace {

constexpr std::string_view base_text =
#include "troupe_base.hpp.inc"
    ;

/// What the SDK's own text declares in the namespace, beside the groups and the root's services.
constexpr std::string_view own_names = "EntityName Error Subscription TextView Value Vector2 "
                                       "Vector3 Vector4 detail groups list map properties property";

std::string outer_name(std::string_view name) {
    return identifier_for(identifier_for(name, keywords), own_names);
}

/// A boolean, a number or the like, in no list and never nil.
bool is_plain(const TroupeParameter& parameter, TroupeShape shape) {
    return parameter.shape == shape && (parameter.flags & (troupe_list_of | troupe_nullable)) == 0;
}

std::string owning_type(const TroupeParameter& parameter) {
    constexpr std::array<std::string_view, troupe_shape_subscription + 1> types{
        "Value",   "bool",    "std::int64_t", "double", "std::string", "std::string",
        "Vector2", "Vector3", "Vector4",      "Value",  "Subscription"};

    std::string type(types.at(parameter.shape));
    if (has_flag(parameter, troupe_list_of)) {
        type = "std::vector<" + type + ">";
    }

    // A Value can be nil by itself, and the empty string stands for it.
    const bool optional =
        has_flag(parameter, troupe_nullable) && type != "Value" && type != "std::string";
    return optional ? "std::optional<" + type + ">" : type;
}

struct Argument {
    std::string type;
    std::string expression;
};

Argument argument_for(const TroupeParameter& parameter) {
    const std::string name = name_of(parameter);
    const std::string type = owning_type(parameter);
    const bool single = !has_flag(parameter, troupe_list_of);

    if (has_flag(parameter, troupe_variadic)) {
        return {"const auto&...", "detail::Packed(Value(" + name + ")).value..."};
    }
    if (single && parameter.shape == troupe_shape_entity) {
        return {"EntityName", name + ".value"};
    }
    if (single && parameter.shape == troupe_shape_string) {
        return {"TextView", name + (has_flag(parameter, troupe_nullable) ? ".or_nil()" : ".value")};
    }
    if (single && parameter.shape == troupe_shape_function) {
        return {"auto", "detail::lend(std::move(" + name + "))"};
    }
    if (axes_of(parameter) != 0) {
        return {type, "detail::Axes{{" + axis_values(parameter) + "}}.list(" +
                          std::to_string(axes_of(parameter)) + ")"};
    }

    for (const auto& [shape, maker] : {std::pair{troupe_shape_boolean, "troupe_boolean("},
                                       {troupe_shape_integer, "troupe_integer("},
                                       {troupe_shape_number, "troupe_number("}}) {
        if (is_plain(parameter, shape)) {
            return {type, maker + name + ")"};
        }
    }
    return {"const " + type + "&", "detail::Packed(" + name + ").value"};
}

std::string result_for(const TroupeParameter& result, std::size_t index) {
    const std::string value = "troupe_results[" + std::to_string(index) + "]";
    const std::string type = owning_type(result);

    return is_plain(result, troupe_shape_boolean)        ? value + ".integer != 0"
           : is_plain(result, troupe_shape_integer)      ? value + ".integer"
           : is_plain(result, troupe_shape_number)       ? value + ".number"
           : is_plain(result, troupe_shape_subscription) ? "Subscription{" + value + ".integer}"
           : type == "std::string"                       ? "detail::take_string(" + value + ")"
           : type == "std::vector<std::string>"          ? "detail::take_strings(" + value + ")"
           : type == "Value"                             ? "Value(" + value + ")"
                             : "Value(" + value + ").as<" + type + ">()";
}

std::string default_for(const TroupeValue& fallback) {
    if (fallback.kind == troupe_boolean) {
        return fallback.integer != 0 ? "true" : "false";
    }
    if (fallback.kind == troupe_number) {
        std::array<char, 32> digits{};
        return {digits.data(),
                std::to_chars(digits.data(), digits.data() + digits.size(), fallback.number).ptr};
    }
    return fallback.kind == troupe_string
               ? "R\"'(" + std::string(fallback.text, fallback.size) + ")'\""
               : "{}";
}

/// The place of the first parameter that a call may leave out, with all after it.
std::size_t first_defaulted(std::span<const TroupeParameter> parameters) {
    std::size_t first = parameters.size();
    while (first > 0 && has_flag(parameters[first - 1], troupe_omittable) &&
           parameters[first - 1].shape != troupe_shape_function) {
        --first;
    }

    // That nil names the owner is a rule of every entity parameter, not a default.
    while (first < parameters.size() && parameters[first].shape == troupe_shape_entity) {
        ++first;
    }
    return first;
}

std::string function_for(const SdkSubject& subject, const TroupeService& service) {
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    for (const TroupeParameter& parameter : parameters_of(service)) {
        const Argument argument = argument_for(parameter);
        const bool defaulted = parameters.size() >= first_defaulted(parameters_of(service)) &&
                               !has_flag(parameter, troupe_variadic);

        parameters.push_back(argument.type + " " + name_of(parameter) +
                             (defaulted ? " = " + default_for(parameter.fallback) : ""));
        arguments.push_back(argument.expression);
    }

    std::vector<std::string> types;
    std::vector<std::string> results;
    for (const TroupeParameter& result : results_of(service)) {
        types.push_back(owning_type(result));
        results.push_back(result_for(result, results.size()));
    }

    const std::string count = std::to_string(results.size());
    const std::string type = types.empty()                  ? "void"
                             : types.size() == 1            ? types.front()
                             : results_make_vector(service) ? "Vector" + count
                                                            : "std::tuple<" + joined(types) + ">";

    std::string body = "    detail::invoke(" + number_of(subject, service) + ", {" +
                       joined(arguments) + "}, " +
                       (results.empty() ? "nullptr" : "troupe_results") + ", " + count + ");\n";
    if (!results.empty()) {
        body = "    TroupeValue troupe_results[" + count + "];\n" + body + "    return " +
               (results.size() == 1 ? results.front() : "{" + joined(results) + "}") + ";\n";
    }

    const std::string name =
        *service.group == '\0' ? outer_name(service.name) : identifier_for(service.name, keywords);
    return "\n/// " + comment_text(service.help) + "\ninline " + type + " " + name + "(" +
           joined(parameters) + ") {\n" + body + "}\n";
}

} // namespace

} // namespace c_family::cpp_header

SdkFiles cpp_sdk(const SdkSubject& subject) {
    std::string root;
    std::string groups;
    for (const ServiceGroup& group : subject.groups) {
        std::string functions;
        for (const TroupeService* service : group.services) {
            functions += c_family::cpp_header::function_for(subject, *service);
        }

        if (group.name.empty()) {
            root += functions;
        } else {
            groups += "\nnamespace " + c_family::cpp_header::outer_name(group.name) + " {\n";
            groups += functions + "\n}\n";
        }
    }

    SdkFiles files = c_sdk(subject);
    files.push_back({"troupe/base.hpp", std::string(c_family::cpp_header::base_text)});
    files.push_back(
        {"troupe.hpp",
         "// Troupe's services, for scripts in C++. Written by `troupe sdk`.\n//\n"
         "// A call that is refused throws troupe::Error. Where other languages have nil for an\n"
         "// entity or a string, C++ has the empty string.\n//\n" +
             c_family::describe_hooks(subject, "// ", "const std::string&") +
             "#ifndef TROUPE_HPP\n#define TROUPE_HPP\n\n#include \"troupe/base.hpp\"\n\n"
             "namespace troupe {\n" +
             root + "\ninline namespace groups {\n" + groups +
             "\n} // namespace groups\n\n} // namespace troupe\n\n"
             "#ifndef TROUPE_NO_GLOBAL_NAMES\nusing namespace "
             "troupe::groups;\n#endif\n\n#endif\n"});
    files.push_back(
        {"rustic.hpp",
         "// troupe.hpp, with Rustic's spellings too. Written by `troupe sdk`.\n"
         "#ifndef RUSTIC_HPP\n#define RUSTIC_HPP\n\n#include \"troupe.hpp\"\n\n"
         "namespace rustic = troupe;\nnamespace Rustic = troupe;\n\n"
         "using RusticVector2 = troupe::Vector2;\nusing RusticVector3 = troupe::Vector3;\n"
         "using RusticVector4 = troupe::Vector4;\n\n#endif\n"});
    return files;
}

} // namespace troupe::detail
