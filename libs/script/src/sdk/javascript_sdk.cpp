#include "model/exposed_component.hpp"
#include "sdk/generators.hpp"
#include "sdk/type_notation.hpp"

#include <troupe/scene/diagnostics.hpp>
#include <troupe/script/service_table.hpp>

#include <algorithm>

namespace troupe::detail {

namespace typescript {

namespace {

// The parts that no table describes.
constexpr std::string_view script_declarations =
#include "scripts.d.ts.inc"
    ;
constexpr std::string_view ecs_declarations =
#include "ecs.d.ts.inc"
    ;

constexpr std::string_view keywords =
    "arguments await break case catch class const continue debugger default delete do else enum "
    "eval export extends false finally for function if implements import in instanceof interface "
    "let new null package private protected public return static super switch this throw true try "
    "typeof var void while with yield";

/// A group with one of these names is no global, and is reached through `troupe`.
constexpr std::string_view taken_globals =
    "Array BigInt Boolean Date Error Function Infinity Iterator JSON Map Math NaN Number Object "
    "Promise Proxy Reflect RegExp Set String Symbol console demi performance print rustic self "
    "troupe world";

std::string comment(std::string_view help, std::string_view indent) {
    return help.empty() ? "" : std::string(indent) + "/** " + comment_text(help) + " */\n";
}

/// A bare `new` would declare a constructor.
std::string member_name(std::string_view name) {
    return identifier_for(name, "new") == name ? std::string(name) : json_quoted(name);
}

// Services

std::string shape_type(const TroupeParameter& parameter, bool is_result) {
    constexpr std::size_t count = troupe_shape_subscription + 1;
    constexpr std::array<std::string_view, count> taken{
        "unknown",     "boolean", "(number | bigint)", "number",  "string",
        "EntityName",  "Vector2", "Vector3",           "Vector4", "((...values: any[]) => unknown)",
        "Subscription"};
    constexpr std::array<std::string_view, count> given{"any",
                                                        "boolean",
                                                        "number",
                                                        "number",
                                                        "string",
                                                        "string",
                                                        "[number, number]",
                                                        "[number, number, number]",
                                                        "[number, number, number, number]",
                                                        "((...values: any[]) => any)",
                                                        "Subscription"};

    std::string type((is_result ? given : taken)[parameter.shape]);
    if (has_flag(parameter, troupe_list_of)) {
        type = (is_result ? "" : "readonly ") + type + "[]";
    } else if (parameter.shape == troupe_shape_any ||
               (parameter.shape == troupe_shape_entity && !is_result)) {
        return type;
    }

    return may_be_nil(parameter, is_result) ? type + " | null" : type;
}

std::string parameter_list(std::span<const TroupeParameter> parameters) {
    const auto omittable = [](const auto& each) { return has_flag(each, troupe_omittable); };
    std::string list;

    for (std::size_t index = 0; index < parameters.size(); ++index) {
        const TroupeParameter& parameter = parameters[index];
        const std::string name = identifier_for(parameter.name, keywords);
        list += index == 0 ? "" : ", ";

        if (has_flag(parameter, troupe_variadic)) {
            list += "..." + (std::string_view(parameter.name) == "..." ? "values" : name);
            list += ": unknown[]";
        } else {
            list += name + (std::ranges::all_of(parameters.subspan(index), omittable) ? "?" : "");
            list += ": " + shape_type(parameter, false);
        }
    }
    return "(" + list + ")";
}

std::string result_type(std::span<const TroupeParameter> results) {
    std::string types;
    for (const TroupeParameter& result : results) {
        types += (types.empty() ? "" : ", ") + shape_type(result, true);
    }
    return results.empty() ? "void" : results.size() == 1 ? types : "[" + types + "]";
}

std::string method_for(const TroupeService& service) {
    const std::string signature = signature_of(service);
    const bool has_defaults = signature.find('=') != std::string::npos;

    return comment(service.help + (has_defaults ? " `" + signature + "`" : ""), "        ") +
           "        " + member_name(service.name) + parameter_list(parameters_of(service)) + ": " +
           result_type(results_of(service)) + ";\n";
}

std::string interface_for(const std::string& name, const std::string& members) {
    return "    interface " + name + " {\n" + members + "    }\n\n";
}

/// Declares `troupe<suffix>`, and its aliases, to be that value.
std::string modules_for(const std::string& suffix, const std::string& statements) {
    std::string text;
    for (const std::string root : {"troupe", "rustic", "demi"}) {
        text.append("declare module ").append(json_quoted(root + in_lower_case(suffix)));
        text.append(" { ").append(statements).append(" }\n");
    }
    return text;
}

std::string service_declarations(const SdkSubject& subject) {
    std::vector<ServiceGroup> groups = subject.groups;
    if (std::ranges::count(groups, "Game", &ServiceGroup::name) == 0) {
        groups.push_back({"Game"});
    }

    std::string types;
    std::string root;
    std::string globals = modules_for("", "export = troupe;");
    for (const ServiceGroup& group : groups) {
        std::string methods;
        for (const TroupeService* service : group.services) {
            methods += method_for(*service);
        }
        if (group.name.empty()) {
            root += methods;
            continue;
        }

        const std::string type = identifier_for(group.name, "") + "Services";
        types += interface_for(type, methods);
        root += "        readonly " + member_name(group.name) + ": " + type + ";\n";

        globals += "\n";
        if (identifier_for(identifier_for(group.name, keywords), taken_globals) == group.name) {
            globals += "declare const " + group.name + ": troupe." + type + ";\n";
        }
        globals += modules_for("/" + group.name, "const all: troupe." + type + "; export = all;");
    }

    std::string hooks;
    for (const TroupeHook& hook : subject.hooks) {
        const TroupeParameter* parameter = hook.parameter;
        hooks += comment(hook.help, "        ") + "        " + member_name(hook.name) + "?(";
        if (parameter != nullptr) {
            hooks +=
                identifier_for(parameter->name, keywords) + ": " + shape_type(*parameter, true);
        }
        hooks += "): unknown;\n";
    }

    types += interface_for("Root", root) + interface_for("Hooks", hooks);
    types.pop_back();
    return "declare namespace troupe {\n" + types + "}\n\n" + globals;
}

// Components

std::string field_type(const Type& type) {
    static constexpr TypeNotation notation{
        .integer = "number",
        .entity = "number | null",
        .nothing = "never",
        .list = "Array<@>",
        .map = "Record<string, @>",
        .optional = "@ | null",
        .literal = json_quoted,
        .key = member_name,
        .vector = [](const Description& array, int depth) -> std::string {
            const bool is_vector = depth == 0 && array.length >= 2 && array.length <= 4 &&
                                   field_type(*array.element) == "number";
            return is_vector ? "import(\"troupe/ecs\").Vector" + std::to_string(array.length) : "";
        },
    };
    return spell_type(type, notation);
}

std::string component_declarations(const SdkSubject& subject) {
    constexpr std::string_view indent = "            ";
    std::string members;

    for (const Type* type : subject.components) {
        const ExposedComponent component = expose(*type);
        members += comment(type->description().help, "        ") + "        " +
                   member_name(type->name()) + ": {\n";

        if (component.layout == Layout::scalar) {
            members.append(indent).append("value: " + field_type(*type) + ";\n");
        }
        for (const Field& field : component.fields) {
            members.append(comment(field.help, indent)).append(indent);
            members += member_name(field.name) + ": " + field_type(field.authored_type()) + ";\n";
        }
        members += "        };\n";
    }

    std::string types = interface_for("ComponentFields", members);
    types.pop_back();
    return "declare namespace troupe {\n" + types + "}\n";
}

} // namespace

} // namespace typescript

SdkFiles javascript_sdk(const SdkSubject& subject) {
    return {{"scripts.d.ts", std::string(typescript::script_declarations)},
            {"services.d.ts", typescript::service_declarations(subject)},
            {"ecs.d.ts", std::string(typescript::ecs_declarations)},
            {"components.d.ts", typescript::component_declarations(subject)}};
}

} // namespace troupe::detail
