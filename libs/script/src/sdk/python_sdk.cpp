// Stubs for the package `troupe`, which the Python host makes at run time.

#include "model/exposed_component.hpp"
#include "sdk/generators.hpp"

#include <troupe/scene/json.hpp>

#include <algorithm>
#include <sstream>

namespace troupe::detail {

namespace {

namespace pyi {

// The parts that no table describes.
constexpr std::string_view root_text =
#include "python_root.pyi.inc"
    ;
constexpr std::string_view ecs_text =
#include "python_ecs.pyi.inc"
    ;

constexpr std::string_view keywords =
    "False None True and as assert async await break class continue def del elif else except "
    "finally for from global if import in is lambda nonlocal not or pass raise return try while "
    "with yield";

/// Under names that no service or component is likely to hide.
constexpr std::string_view imports = "import builtins as _builtins\n"
                                     "import collections.abc as _abc\n"
                                     "import typing as _typing\n\n"
                                     "import troupe as _troupe\n";

std::string name_for(std::string_view text) {
    return identifier_for(text, keywords);
}

std::string module_for(const std::string& group) {
    return name_for(in_lower_case(group));
}

std::string joined(const std::vector<std::string>& parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() ? "" : ", ") + part;
    }
    return text;
}

std::string documentation(std::string_view help, std::string_view indent) {
    return std::string(indent) + R"(""")" + comment_text(help) + "\"\"\"\n";
}

/// The names that a module or a class defines, any of which may hide a built-in type.
struct Scope {
    std::vector<std::string> names;

    [[nodiscard]] std::string builtin(const std::string& name) const {
        return std::ranges::find(names, name) != names.end() ? "_builtins." + name : name;
    }
};

// Services

std::string shape_annotation(const Scope& scope, std::uint32_t shape, bool is_result) {
    std::string number = scope.builtin("float");
    switch (shape) {
    case troupe_shape_boolean:
        return scope.builtin("bool");
    case troupe_shape_integer:
        return scope.builtin("int");
    case troupe_shape_number:
        return number;
    case troupe_shape_string:
        return scope.builtin("str");
    case troupe_shape_entity:
        return is_result ? scope.builtin("str") : "_troupe.EntityName";
    case troupe_shape_vec2:
    case troupe_shape_vec3:
    case troupe_shape_vec4:
        return (is_result ? scope.builtin("list") : "_troupe._Several") + "[" + number + "]";
    case troupe_shape_function:
        return "_abc.Callable[..., " + scope.builtin("object") + "]";
    case troupe_shape_subscription:
        return "_troupe.Subscription";
    default:
        return "_typing.Any";
    }
}

std::string annotation(const Scope& scope, const TroupeParameter& parameter, bool is_result) {
    std::string text = shape_annotation(scope, parameter.shape, is_result);
    const bool includes_none = text == "_typing.Any" || text == "_troupe.EntityName";

    if (has_flag(parameter, troupe_list_of)) {
        text = (is_result ? scope.builtin("list") : "_troupe._Several") + "[" + text + "]";
    } else if (includes_none) {
        return text;
    }
    return may_be_nil(parameter, is_result) ? text + " | None" : text;
}

std::string default_of(const TroupeParameter& parameter) {
    const TroupeValue& value = parameter.fallback;
    if (value.kind == troupe_boolean) {
        return value.integer != 0 ? "True" : "False";
    }
    if (value.kind == troupe_string) {
        return json_quoted({value.text, value.size});
    }
    if (value.kind != troupe_number) {
        return "None";
    }

    std::ostringstream number;
    number.imbue(std::locale::classic());
    number << value.number;
    const bool is_plain = number.view().find_first_not_of("-.0123456789") == std::string::npos;
    return is_plain ? number.str() : "...";
}

std::string function_stub(const Scope& scope, const TroupeService& service) {
    // In Python, only the last parameters can have defaults.
    std::vector<std::string> parameters(service.parameter_count);
    bool optional = true;
    for (std::size_t index = parameters.size(); index-- > 0;) {
        const TroupeParameter& parameter = service.parameters[index];
        const bool variadic = has_flag(parameter, troupe_variadic);
        optional = optional && has_flag(parameter, troupe_omittable);
        parameters[index] = (variadic ? "*" : "") + name_for(parameter.name) + ": " +
                            annotation(scope, parameter, false) +
                            (optional && !variadic ? " = " + default_of(parameter) : "");
    }

    std::vector<std::string> results;
    for (const TroupeParameter& result : results_of(service)) {
        results.push_back(annotation(scope, result, true));
    }
    const std::string returned = results.empty() ? "None"
                                 : results.size() == 1
                                     ? results.front()
                                     : scope.builtin("tuple") + "[" + joined(results) + "]";

    return "\ndef " + name_for(service.name) + "(" + joined(parameters) + ") -> " + returned +
           ":\n" + documentation(service.help, "    ");
}

Scope scope_of(const ServiceGroup& group) {
    Scope scope;
    for (const TroupeService* service : group.services) {
        scope.names.push_back(name_for(service->name));
    }
    return scope;
}

std::string function_stubs(const ServiceGroup& group) {
    const Scope scope = scope_of(group);
    std::string text;
    for (const TroupeService* service : group.services) {
        text += function_stub(scope, *service);
    }
    return text;
}

std::string hooks_stub(std::span<const TroupeHook> hooks) {
    std::string text =
        "\n@_typing.type_check_only\nclass Hooks:\n" +
        documentation("The functions that a script may define at its top level.", "    ");
    for (const TroupeHook& hook : hooks) {
        const std::string parameter =
            hook.parameter != nullptr
                ? name_for(hook.parameter->name) + ": " + annotation({}, *hook.parameter, true)
                : "";
        text += "\n    @staticmethod\n    def " + name_for(hook.name) + "(" + parameter +
                ") -> None:\n" + documentation(hook.help, "        ");
    }
    return text;
}

/// Adds the module, and the same under each of the package's other names.
void add_module(SdkFiles& files, const std::string& module, bool is_package, std::string text) {
    std::string path = module;
    std::ranges::replace(path, '.', '/');
    path += is_package ? "/__init__.pyi" : ".pyi";

    files.push_back({"troupe" + path, std::move(text)});
    for (const char* alias : {"rustic", "demi"}) {
        files.push_back({alias + path, "from troupe" + module + " import *\n"});
    }
}

void add_service_modules(const SdkSubject& subject, SdkFiles& files) {
    std::vector<ServiceGroup> groups = subject.groups;
    if (std::ranges::find(groups, "Game", &ServiceGroup::name) == groups.end()) {
        groups.push_back({"Game"});
    }

    std::vector<std::string> exported{"EntityName",   "Error", "Properties", "ScenePath",
                                      "Subscription", "ecs",   "self"};
    std::string group_imports;
    std::string functions;

    for (const ServiceGroup& group : groups) {
        if (group.name.empty()) {
            functions = function_stubs(group);
            std::ranges::copy(scope_of(group).names, std::back_inserter(exported));
            continue;
        }

        const std::string module = module_for(group.name);
        const char* scene = "\nscene: _troupe.ScenePath\n";
        add_module(files, "." + module, false,
                   std::string(imports) + (group.name == "Game" ? scene : "") +
                       function_stubs(group));

        exported.push_back(name_for(group.name));
        group_imports += "from troupe import " + module + " as " + exported.back() + "\n";
    }

    std::ranges::transform(exported, exported.begin(),
                           [](const std::string& name) { return json_quoted(name); });
    add_module(files, "", true,
               std::string(imports) + group_imports + std::string(root_text) + "\n__all__ = [" +
                   joined(exported) + "]\n" + hooks_stub(subject.hooks) + functions);
}

// Components

/// As a view gives it: lists and maps are read-only copies.
std::string field_annotation(const Scope& scope, const Type& type, int depth = 0) {
    constexpr int max_depth = 8;
    constexpr std::size_t longest_tuple = 4;
    const Description& description = type.description();
    if (description.serializer || depth == max_depth) {
        return "_typing.Any";
    }

    const auto element = [&] { return field_annotation(scope, *description.element, depth + 1); };
    std::vector<std::string> parts;

    switch (description.kind) {
    case TypeKind::boolean:
        return scope.builtin("bool");
    case TypeKind::signed_integer:
    case TypeKind::unsigned_integer:
        return scope.builtin("int");
    case TypeKind::real:
        return scope.builtin("float");
    case TypeKind::string:
        return scope.builtin("str");
    case TypeKind::entity:
        return "_troupe.EntityName";
    case TypeKind::enumeration:
        for (const Enumerator& enumerator : description.enumerators) {
            parts.push_back(json_quoted(enumerator.name));
        }
        return parts.empty() ? scope.builtin("str") : "_typing.Literal[" + joined(parts) + "]";
    case TypeKind::array:
        if (description.length != 0 && description.length <= longest_tuple) {
            parts.assign(description.length, element());
            return scope.builtin("tuple") + "[" + joined(parts) + "]";
        }
        [[fallthrough]];
    case TypeKind::list:
        return "_abc.Sequence[" + element() + "]";
    case TypeKind::map:
        return "_abc.Mapping[" + scope.builtin("str") + ", " + element() + "]";
    case TypeKind::optional:
        return element() + " | None";
    case TypeKind::structure:
        return "_abc.Mapping[" + scope.builtin("str") + ", _typing.Any]";
    default:
        return "_typing.Any";
    }
}

std::string component_stub(Scope scope, const Type& type) {
    const ExposedComponent component = expose(type);
    for (const Field& field : component.fields) {
        scope.names.push_back(name_for(field.name));
    }

    const std::string& help = type.description().help;
    std::string text =
        "\nclass " + name_for(type.name()) +
        (component.is_relationship() ? "(_ecs.Relationship):\n" : "(_ecs.Component):\n") +
        (help.empty() ? "    pass\n" : documentation(help, "    "));

    if (component.layout == Layout::scalar) {
        text += "    value: " + field_annotation(scope, type) + " = ...\n";
    }
    for (const Field& field : component.fields) {
        text += "    " + name_for(field.name) + ": " +
                field_annotation(scope, field.authored_type()) + " = ...\n" +
                (field.help.empty() ? "" : documentation(field.help, "    "));
    }
    return text;
}

std::string components_stub(const std::vector<const Type*>& components) {
    Scope scope;
    for (const Type* type : components) {
        scope.names.push_back(name_for(type->name()));
    }

    std::string text = std::string(imports) + "import troupe.ecs as _ecs\n";
    for (const Type* type : components) {
        text += component_stub(scope, *type);
    }
    return text;
}

} // namespace pyi

} // namespace

SdkFiles python_sdk(const SdkSubject& subject) {
    SdkFiles files;
    pyi::add_service_modules(subject, files);
    pyi::add_module(files, ".ecs", true, std::string(pyi::ecs_text));
    pyi::add_module(files, ".ecs.components", false, pyi::components_stub(subject.components));
    return files;
}

} // namespace troupe::detail
