#include "model/exposed_component.hpp"
#include "sdk/generators.hpp"
#include "sdk/type_notation.hpp"

#include <troupe/scene/json.hpp>
#include <troupe/script/scripts.hpp>

#include <algorithm>
#include <cctype>

namespace troupe::detail {

namespace {

// The parts that no table describes.
constexpr std::string_view script_annotations =
#include "scripts.lua.inc"
    ;
constexpr std::string_view ecs_annotations =
#include "ecs.lua.inc"
    ;
constexpr std::string_view lua_hooks_marker = "-- The world's hooks follow.\n";
constexpr std::string_view components_marker = "-- The world's own components follow.\n";

bool is_word(unsigned char character) {
    return character < 0x80 && (std::isalnum(character) != 0 || character == '_');
}

bool is_lua_name(std::string_view name) {
    constexpr std::string_view keywords =
        " and break do else elseif end false for function goto if in local nil not or repeat "
        "return then true until while ";
    return !name.empty() && (name[0] < '0' || name[0] > '9') &&
           std::ranges::all_of(name, is_word) &&
           keywords.find(" " + std::string(name) + " ") == std::string_view::npos;
}

/// A name that may stand for a parameter or a class. Different texts give different names.
std::string as_lua_name(std::string_view text) {
    if (is_lua_name(text)) {
        return std::string(text);
    }

    std::string name = "_";
    for (const char character : text) {
        const auto code = static_cast<unsigned char>(character);
        name += is_word(code) ? std::string(1, character) : "_" + std::to_string(code);
    }
    return name;
}

/// Help comes from projects too, and must not leave its comment.
std::string on_one_line(std::string text) {
    std::ranges::replace_if(text, [](unsigned char code) { return code < ' '; }, ' ');
    return text;
}

// Services

std::string shape_annotation(const TroupeParameter& parameter, bool is_result) {
    constexpr std::array<std::string_view, troupe_shape_subscription + 1> shapes{
        "any",
        "boolean",
        "integer",
        "number",
        "string",
        "troupe.Entity",
        "number[]",
        "number[]",
        "number[]",
        "function",
        "troupe.Subscription"};

    const bool is_id = is_result && parameter.shape == troupe_shape_entity;
    const bool is_list = (parameter.flags & troupe_list_of) != 0;

    return std::string(is_id ? "string" : shapes[parameter.shape]) + (is_list ? "[]" : "") +
           (may_be_nil(parameter, is_result) && parameter.shape != troupe_shape_any ? "?" : "");
}

std::string service_annotation(const TroupeService& service) {
    std::string text = "\n---" + on_one_line(service.help) + "\n";
    if (const std::string signature = signature_of(service);
        signature.find('=') != std::string::npos) {
        text += "---\n---`" + on_one_line(signature) + "`\n";
    }

    std::string names;
    for (const TroupeParameter& parameter :
         std::span(service.parameters, service.parameter_count)) {
        const bool variadic = (parameter.flags & troupe_variadic) != 0;
        const std::string name = variadic ? "..." : as_lua_name(parameter.name);
        text += "---@param " + name + " " + shape_annotation(parameter, false) + "\n";
        names += (names.empty() ? "" : ", ") + name;
    }
    for (const TroupeParameter& result : std::span(service.results, service.result_count)) {
        text += "---@return " + shape_annotation(result, true) + "\n";
    }

    const std::string table = *service.group != '\0' ? service.group : "troupe";
    return is_lua_name(service.name)
               ? text + "function " + table + "." + service.name + "(" + names + ") end\n"
               : text + table + "[" + json_quoted(service.name) + "] = function(" + names +
                     ") end\n";
}

/// A module whose whole content is a global that another file describes.
GeneratedFile alias_file(const std::string& module, const std::string& global) {
    std::string path = module + ".lua";
    std::replace(path.begin(), path.end() - 4, '.', '/');
    return {path, "---@meta " + module + "\n\nreturn " + global + "\n"};
}

void add_service_files(const SdkSubject& subject, std::vector<GeneratedFile>& files) {
    std::map<std::string, std::string> groups;
    for (const TroupeService* service : subject.services) {
        groups[service->group] += service_annotation(*service);
    }

    std::string root = "---@meta troupe\n\ntroupe = {}\nrustic = troupe\ndemi = troupe\n\n"
                       "troupe.ecs = tecs\ntroupe.Game = Game\n";
    for (const auto& [group, functions] : groups) {
        if (group.empty()) {
            continue;
        }

        const std::string module = in_lower_case(group);
        root.append("troupe.").append(group).append(" = ").append(group).append("\n");

        std::string text = "---@meta troupe." + module;
        text.append("\n\n---@class troupe.services.").append(group).append("\n");
        text.append(group).append(" = {}\n").append(functions);
        files.push_back({"troupe/" + module + ".lua", text.append("\nreturn " + group + "\n")});
        files.push_back(alias_file("demi." + module, group));
    }
    files.push_back({"troupe.lua", root + groups[""] + "\nreturn troupe\n"});
}

// Hooks

std::string lua_script_file(const SdkSubject& subject) {
    std::string fields;
    for (const TroupeHook& hook : subject.hooks) {
        const std::string parameter = hook.parameter == nullptr
                                          ? ""
                                          : ", " + as_lua_name(hook.parameter->name) + ": " +
                                                shape_annotation(*hook.parameter, true);
        fields.append("---@field ").append(hook.name).append("? fun(self: troupe.Script");
        fields.append(parameter).append(") # ").append(on_one_line(hook.help)).append("\n");
    }

    std::string text(script_annotations);
    return text.replace(text.find(lua_hooks_marker), lua_hooks_marker.size(), fields);
}

// Components

constexpr TypeNotation lua_notation{
    .integer = "integer",
    .entity = "troupe.Entity?",
    .nothing = "nil",
    .list = "(@)[]",
    .map = "table<string, @>",
    .optional = "(@)?",
    .literal = json_quoted,
    .key = as_lua_name,
    .vector = [](const Description& array, int) -> std::string {
        const bool of_reals = array.element->description().kind == TypeKind::real;
        return of_reals && array.length <= 4 ? "troupe.Vector" : "";
    },
};

std::string class_of(const Type& type) {
    return "troupe.components." + as_lua_name(type.name());
}

std::string component_annotation(const Type& type) {
    const detail::ExposedComponent component = detail::expose(type);
    const std::string& help = type.description().help;

    std::string text = help.empty() ? "\n" : "\n---" + on_one_line(help) + "\n";
    text += "---@class " + class_of(type) + ": tecs." +
            (component.is_relationship() ? "Relationship\n" : "Component\n");

    for (const Field& field : component.fields) {
        text += "---@field " +
                (is_lua_name(field.name) ? field.name : "[" + json_quoted(field.name) + "]") + " " +
                spell_type(field.authored_type(), lua_notation) +
                (field.help.empty() ? "" : " # " + on_one_line(field.help)) + "\n";
    }
    return text + "---@overload fun(...: any): " + class_of(type) + "\n";
}

void add_component_files(const SdkSubject& subject, std::vector<GeneratedFile>& files) {
    std::string classes =
        "---@meta _\n\n---Numbers that go by index, or by x, y, z and w.\n"
        "---@alias troupe.Vector table<integer|\"x\"|\"y\"|\"z\"|\"w\", number>\n";
    std::string overloads;
    for (const Type* type : subject.components) {
        classes += component_annotation(*type);
        overloads +=
            "---@overload fun(name: " + json_quoted(type->name()) + "): " + class_of(*type) + "\n";
    }

    std::string ecs(ecs_annotations);
    ecs.replace(ecs.find(components_marker), components_marker.size(), overloads);

    files.push_back({"components.lua", classes});
    files.push_back({"troupe/ecs.lua", ecs});
    files.push_back(alias_file("tecs", "tecs"));
}

} // namespace

SdkFiles lua_sdk(const SdkSubject& subject) {
    std::vector<GeneratedFile> files{{"scripts.lua", lua_script_file(subject)}};
    add_service_files(subject, files);
    add_component_files(subject, files);
    return files;
}

} // namespace troupe::detail
