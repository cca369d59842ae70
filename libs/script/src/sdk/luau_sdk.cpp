// One definition file, as Luau's language server reads them.

#include "model/exposed_component.hpp"
#include "sdk/generators.hpp"
#include "sdk/type_notation.hpp"

#include <algorithm>
#include <array>

namespace troupe::detail {

namespace {

/// The part that no table describes.
constexpr std::string_view luau_common_types =
#include "types.d.luau.inc"
    ;

std::string luau_name(std::string_view text) {
    return identifier_for(text, "and break do else elseif end false for function if in local nil "
                                "not or repeat return then true until while");
}

std::string luau_string(std::string_view text) {
    std::string literal = "\"";
    for (const char letter : text) {
        const auto code = static_cast<unsigned char>(letter);
        const bool plain = code >= ' ' && letter != '"' && letter != '\\';
        literal += plain ? std::string(1, letter) : "\\" + std::to_string(1000 + code).substr(1);
    }
    return literal + "\"";
}

/// One line of a table's type, under its help.
std::string luau_member(std::string_view name, const std::string& type, std::string_view help) {
    return (help.empty() ? "" : "    --- " + comment_text(help) + "\n") + "    " +
           (luau_name(name) == name ? std::string(name) : "[" + luau_string(name) + "]") + ": " +
           type + ",\n";
}

void add_to_luau_list(std::string& list, const std::string& item) {
    list.append(list.empty() ? "" : ", ").append(item);
}

// Services and hooks

std::string luau_shape(const TroupeParameter& parameter, bool is_result) {
    constexpr std::array<std::string_view, troupe_shape_subscription + 1> given{
        "any",        "boolean", "number",     "number",   "string",      "EntityName",
        "{ number }", "Point3",  "{ number }", "Callback", "Subscription"};
    constexpr std::array<std::string_view, troupe_shape_subscription + 1> returned{
        "any",        "boolean",    "number",     "number",   "string",      "string",
        "{ number }", "{ number }", "{ number }", "Callback", "Subscription"};

    std::string type((is_result ? returned : given)[parameter.shape]);
    if (has_flag(parameter, troupe_list_of)) {
        type = "{ " + type + " }";
    }

    return may_be_nil(parameter, is_result) && type != "any" ? type + "?" : type;
}

std::string luau_services(const ServiceGroup& group) {
    std::string members;
    for (const TroupeService* service : group.services) {
        std::string parameters;
        for (const TroupeParameter& parameter : parameters_of(*service)) {
            add_to_luau_list(
                parameters,
                (has_flag(parameter, troupe_variadic) ? "..." : luau_name(parameter.name) + ": ") +
                    luau_shape(parameter, false));
        }

        std::string results;
        for (const TroupeParameter& result : results_of(*service)) {
            add_to_luau_list(results, luau_shape(result, true));
        }

        const std::string type = std::string("(").append(parameters).append(") -> (");
        members += luau_member(service->name, type + results.append(")"), service->help);
    }
    return members;
}

std::string luau_globals(const SdkSubject& subject) {
    std::string text;
    std::string root = luau_member("ecs", "Ecs", "") + luau_member("Game", "typeof(Game)", "");
    for (const ServiceGroup& group : subject.groups) {
        if (group.name.empty()) {
            root += luau_services(group);
            continue;
        }

        const std::string name = luau_name(group.name);
        text.append("\ndeclare ").append(name).append(": {\n" + luau_services(group) + "}\n");
        root += luau_member(group.name, "typeof(" + name + ")", "");
    }

    return text + "\ndeclare troupe: {\n" + root +
           "}\ndeclare rustic: typeof(troupe)\ndeclare demi: typeof(troupe)\n";
}

std::string luau_script_type(const SdkSubject& subject) {
    std::string members;
    for (const TroupeHook& hook : subject.hooks) {
        const std::string parameter =
            hook.parameter == nullptr
                ? ""
                : ", " + luau_name(hook.parameter->name) + ": " + luau_shape(*hook.parameter, true);
        members +=
            luau_member(hook.name, "((self: ScriptInstance" + parameter + ") -> ())?", hook.help);
    }

    return "\n--- What a file may return. As global functions, these hooks do not take `self`.\n"
           "export type ScriptHooks = {\n    property_schema: { [string]: Property }?,\n" +
           members + "}\n";
}

// Components

constexpr TypeNotation luau_notation{
    .integer = "number",
    .entity = "EntityName?",
    .nothing = "never",
    .list = "{ @ }",
    .map = "{ [string]: @ }",
    .optional = "(@)?",
    .literal = luau_string,
    .key = [](std::string_view field) { return "[" + luau_string(field) + "]"; },
    .vector = [](const Description& array, int) -> std::string {
        const bool of_reals = array.element->description().kind == TypeKind::real;
        return of_reals && array.length <= 4 ? "Numbers" : "";
    },
};

std::string luau_component(const Type& type) {
    const std::string& help = type.description().help;
    const ExposedComponent component = expose(type);

    std::string text = help.empty() ? "\n" : "\n--- " + comment_text(help) + "\n";
    text += "export type " + luau_name(type.name()) + "Component = {\n";
    for (const Field& field : component.fields) {
        text +=
            luau_member(field.name, spell_type(field.authored_type(), luau_notation), field.help);
    }
    return text + (component.is_relationship() ? "    target: number,\n}\n" : "}\n");
}

} // namespace

SdkFiles luau_sdk(const SdkSubject& subject) {
    std::string text =
        std::string(luau_common_types) + luau_script_type(subject) + luau_globals(subject);
    for (const Type* type : subject.components) {
        text += luau_component(*type);
    }
    return {{"troupe.d.luau", text}};
}

} // namespace troupe::detail
