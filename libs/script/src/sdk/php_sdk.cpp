#include "sdk/generators.hpp"

#include <array>
#include <charconv>

namespace troupe::detail {

namespace php_stubs {

namespace {

/// What no class may be called, as groups are usually spelled. A method may have any name.
constexpr std::string_view class_keywords =
    "Abstract And Array As Bool Break Callable Case Catch Class Clone Const Continue Declare "
    "Default Die Do Echo Else Empty Eval Exit Extends False Final Finally Float Fn For Foreach "
    "Function Global Goto If Implements Include Instanceof Insteadof Int Interface Isset Iterable "
    "List Match Mixed Namespace Never New Null Object Or Parent Print Private Protected Public "
    "Readonly Require Return Self Static String Switch Throw Trait True Try Unset Use Var Void "
    "While Xor Yield";

constexpr std::string_view own_classes = R"(
    /** What a service throws when it cannot do its job. */
    class Exception extends \RuntimeException
    {
    }

    /** A timer or a listener. Dropping this does not stop it. */
    final class Subscription
    {
        /** Stops it, and says whether it was still active. */
        public function cancel(): bool
        {
        }
    }
)";

constexpr std::string_view own_methods = R"(
        /** One of this instance's properties, or the fallback if it is not set. */
        public static function property(string $name, mixed $fallback = null): mixed
        {
        }

        /**
         * All of them, with the schema's defaults.
         *
         * @return array<string, mixed>
         */
        public static function properties(): array
        {
        }
)";

/// As PHP declares it, and as a documentation comment can say more exactly.
struct Type {
    std::string declared;
    std::string exact;
};

Type type_of(const TroupeParameter& parameter, bool is_result) {
    constexpr std::array<std::string_view, troupe_shape_subscription + 1> shapes{
        "mixed",
        "bool",
        "int",
        "float",
        "string",
        "string|int",
        "array{float, float}",
        "array{float, float, float}",
        "array{float, float, float, float}",
        "callable",
        "\\Troupe\\Subscription"};

    const bool is_id = is_result && parameter.shape == troupe_shape_entity;
    std::string exact(is_id ? "string" : shapes.at(parameter.shape));
    std::string declared = exact.substr(0, exact.find('{'));
    if (has_flag(parameter, troupe_list_of)) {
        exact = "list<" + exact + ">";
        declared = "array";
    }

    const bool nullable =
        is_result ? may_be_nil(parameter, true) : has_flag(parameter, troupe_nullable);
    const bool null = nullable && declared != "mixed";
    return {declared + (null ? "|null" : ""), exact + (null ? "|null" : "")};
}

Type result_type_of(const TroupeService& service) {
    if (service.result_count < 2) {
        return service.result_count == 0 ? Type{"void", "void"} : type_of(*service.results, true);
    }

    std::string parts;
    for (const TroupeParameter& result : results_of(service)) {
        parts += (parts.empty() ? "" : ", ") + type_of(result, true).exact;
    }
    return {"array", "array{" + parts + "}"};
}

std::string literal_for(const TroupeValue& value) {
    if (value.kind == troupe_boolean) {
        return value.integer != 0 ? "true" : "false";
    }
    if (value.kind == troupe_number) {
        std::array<char, 32> digits{};
        return {digits.data(), std::to_chars(digits.data(), &digits.back(), value.number).ptr};
    }
    if (value.kind != troupe_string) {
        return "null";
    }

    std::string text = "'";
    for (const char letter : std::string_view(value.text, value.size)) {
        text += letter == '\'' || letter == '\\' ? "\\" : "";
        text += letter;
    }
    return text + "'";
}

std::string method_for(const TroupeService& service) {
    const std::span<const TroupeParameter> all = parameters_of(service);
    std::size_t required = all.size();
    while (required > 0 && has_flag(all[required - 1], troupe_omittable)) {
        --required;
    }

    std::string notes;
    std::string parameters;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const Type type = type_of(all[index], false);
        const bool variadic = has_flag(all[index], troupe_variadic);
        const std::string name =
            (variadic ? " ...$" : " $") + identifier_for(all[index].name, "this");

        parameters += (index == 0 ? "" : ", ") + type.declared + name;
        parameters +=
            index >= required && !variadic ? " = " + literal_for(all[index].fallback) : "";
        notes += type.exact != type.declared ? "         * @param " + type.exact + name + "\n" : "";
    }

    const Type result = result_type_of(service);
    notes += result.exact != result.declared ? "         * @return " + result.exact + "\n" : "";
    return "\n        /**\n         * " + comment_text(service.help) + "\n" +
           (notes.empty() ? "" : "         *\n" + notes) +
           "         */\n        public static function " + service.name + "(" + parameters +
           "): " + result.declared + "\n        {\n        }\n";
}

std::string class_for(const std::string& heading, std::string_view members) {
    return "\n    class " + heading + "\n    {" + std::string(members.empty() ? "\n" : members) +
           "    }\n";
}

std::string hooks_comment(const SdkSubject& subject) {
    std::string text = " * A script may define these hooks:\n";
    for (const TroupeHook& hook : subject.hooks) {
        const TroupeParameter* parameter = hook.parameter;
        text += std::string(" *   function ") + hook.name + "(";
        text +=
            parameter != nullptr ? type_of(*parameter, true).declared + " $" + parameter->name : "";
        text += "): void\n *       " + comment_text(hook.help) + "\n";
    }
    return text;
}

} // namespace

} // namespace php_stubs

SdkFiles php_sdk(const SdkSubject& subject) {
    std::string classes(php_stubs::own_classes);
    std::string aliases;
    std::string root(php_stubs::own_methods);

    for (const ServiceGroup& group : subject.groups) {
        std::string methods;
        for (const TroupeService* service : group.services) {
            methods += php_stubs::method_for(*service);
        }

        const std::string name = identifier_for(group.name, php_stubs::class_keywords);
        if (group.name.empty()) {
            root += methods;
        } else {
            classes += php_stubs::class_for(name, methods);
            aliases += php_stubs::class_for((name + " extends \\Troupe\\").append(name), "");
        }
    }

    return {{"troupe.php",
             "<?php\n\n/*\n * Troupe's services, for editors. Written by `troupe sdk`. Scripts do "
             "not require this file.\n *\n" +
                 php_stubs::hooks_comment(subject) + " */\n\nnamespace Troupe {" + classes +
                 "}\n\nnamespace Rustic {" + aliases + "}\n\nnamespace {" +
                 php_stubs::class_for("Troupe", root) +
                 php_stubs::class_for("Rustic extends Troupe", "") + aliases + "}\n"}};
}

} // namespace troupe::detail
