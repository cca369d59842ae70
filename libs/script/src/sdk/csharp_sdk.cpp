#include "sdk/generators.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

namespace troupe::detail {

namespace {
namespace csharp {

// The host is built with these too.
constexpr std::pair<std::string_view, std::string_view> handwritten[] = {
    {
        "Scripts.csproj",
#include "Scripts.csproj.inc"
    },
    {
        "Support/Conversion.cs",
#include "Conversion.cs.inc"
    },
    {
        "Support/Interop.cs",
#include "Interop.cs.inc"
    },
    {
        "Support/Outgoing.cs",
#include "Outgoing.cs.inc"
    },
    {
        "Support/Session.cs",
#include "Session.cs.inc"
    },
    {
        "Support/Types.cs",
#include "Types.cs.inc"
    },
    {
        "Support/Usings.cs",
#include "Usings.cs.inc"
    },
};

/// The language's own, and then the names that the generated code uses.
constexpr std::string_view keywords =
    "abstract as base bool break byte case catch char checked class const continue decimal default "
    "delegate do double else enum event explicit extern false finally fixed float for foreach goto "
    "if implicit in int interface internal is lock long namespace new null object operator out "
    "override params private protected public readonly ref return sbyte sealed short sizeof "
    "stackalloc static string struct switch this throw true try typeof uint ulong unchecked unsafe "
    "ushort using virtual void volatile while "
    "Troupe Rustic System Compiler Session Value Outgoing Conversion Numbers EntityName "
    "Subscription "
    "slots outgoing each property convert random";

constexpr std::string_view root_members = R"(
    /// <summary>The running instance's property of that name; null if it has none.</summary>
    public static object? property(string name) => Session.Property(name);

    /// <summary>The running instance's property of that name, converted.</summary>
    public static T property<T>(string name, T fallback = default!) =>
        Session.Property(name) is object data ? Conversion.To<T>(data) : fallback;

    /// <summary>Plain data as a number, an enum, a collection, a record or a class.</summary>
    public static T convert<T>(object? data) => Conversion.To<T>(data);

    /// <summary>From 0 up to 1, drawn from the world's seed.</summary>
    public static double random() => Session.Random();
)";

/// A lambda whose parameters have types fits the first. The others are for those with none.
constexpr std::array<std::string_view, 4> callback_types{
    "System.Delegate", "System.Action<object?>", "System.Action<object?, object?>",
    "System.Action<object?, object?, object?>"};

struct Shape {
    std::string_view parameter;
    std::string_view result;
    std::string_view reader; ///< The method of Value that gives that result.
    bool is_plain;           ///< Whether it fits in a Value, with no memory of its own.
};

constexpr std::array<Shape, troupe_shape_subscription + 1> shapes{{
    {"object", "object", "ToObject", false},
    {"bool", "bool", "ToBoolean", true},
    {"long", "long", "ToInteger", true},
    {"double", "double", "ToNumber", true},
    {"string", "string", "ToText", false},
    {"EntityName", "string", "ToText", false},
    {"Numbers", "double[]", "ToNumbers", false},
    {"Numbers", "double[]", "ToNumbers", false},
    {"Numbers", "double[]", "ToNumbers", false},
    {"System.Delegate", "object", "ToObject", false},
    {"Subscription", "Subscription", "ToSubscription", true},
}};

std::string as_xml(std::string_view help) {
    std::string text;
    for (const char letter : comment_text(help)) {
        text += letter == '<'   ? "&lt;"
                : letter == '>' ? "&gt;"
                : letter == '&' ? "&amp;"
                                : std::string(1, letter);
    }

    // C# also ends a line at these.
    for (const std::string_view line_end : {"\u0085", "\u2028", "\u2029"}) {
        for (std::size_t at = 0; (at = text.find(line_end, at)) != std::string::npos;) {
            text.replace(at, line_end.size(), " ");
        }
    }
    return text;
}

/// Empty if null must stand for it, which Troupe then replaces.
std::string default_of(const TroupeParameter& parameter) {
    const TroupeValue& value = parameter.fallback;
    if (has_flag(parameter, troupe_list_of)) {
        return {};
    }
    if (value.kind == troupe_boolean && parameter.shape == troupe_shape_boolean) {
        return value.integer != 0 ? "true" : "false";
    }
    if (value.kind == troupe_number && parameter.shape == troupe_shape_number &&
        std::isfinite(value.number)) {
        return to_json(value.number) + "d";
    }
    if (value.kind == troupe_string && parameter.shape == troupe_shape_string) {
        return json_quoted({value.text, value.size});
    }
    return {};
}

/// One overload of a service.
class Method {
public:
    Method(const TroupeService& service, std::size_t number, std::string_view callback_type)
        : service_(service), number_(number), callback_type_(callback_type) {
        const auto parameters = parameters_of(service);
        for (std::size_t index = 0; index < parameters.size(); ++index) {
            const bool optional = std::ranges::all_of(parameters.subspan(index), [](auto& each) {
                return has_flag(each, troupe_omittable);
            });
            add_parameter(parameters[index], optional, service.result_count + index);
        }
    }

    /// Adds to `sizes` that of the array of slots that it has on the stack.
    [[nodiscard]] std::string text(const std::string& indent, std::set<std::size_t>& sizes) const {
        const std::size_t fixed = service_.parameter_count - (rest_.empty() ? 0 : 1);
        const std::string first_rest = std::to_string(service_.result_count + fixed);
        const std::string count =
            std::to_string(fixed) + (rest_.empty() ? "" : " + " + rest_ + ".Length");

        std::vector<std::string> lines;
        if (needs_memory_) {
            lines.emplace_back("using var outgoing = Outgoing.Open();");
        }
        if (rest_.empty()) {
            const std::size_t size = std::max<std::size_t>(service_.result_count + fixed, 1);
            sizes.insert(size);
            lines.push_back("Compiler.Unsafe.SkipInit(out Slots" + std::to_string(size) +
                            " slots);");
        } else {
            lines.push_back(rest_ + " = Outgoing.Rest(" + rest_ + ");");
            lines.push_back("var slots = outgoing.Room(" + first_rest + " + " + rest_ +
                            ".Length + 1);");
            lines.push_back("for (int each = 0; each < " + rest_ + ".Length; each++) slots[" +
                            first_rest + " + each] = outgoing.Of(" + rest_ + "[each]);");
        }

        lines.insert(lines.end(), assignments_.begin(), assignments_.end());
        lines.push_back("Session.Call(" + std::to_string(number_) + ", ref slots[0], " +
                        std::to_string(service_.result_count) + ", " + count + ");");

        const auto [type, value] = result();
        if (service_.result_count != 0) {
            lines.push_back("return " + value + ";");
        }

        std::string name = identifier_for(service_.name, keywords);
        name += name == identifier_for(service_.group, keywords) ? "_" : "";

        std::string text = "\n" + indent + "/// <summary>" + as_xml(service_.help) + "</summary>\n";
        text +=
            needs_memory_
                ? ""
                : indent + "[Compiler.MethodImpl(Compiler.MethodImplOptions.AggressiveInlining)]\n";
        text += indent + "public static " + type + " " + name + "(" + declared_ + ") {\n";
        for (const std::string& line : lines) {
            text.append(indent).append("    ").append(line).append("\n");
        }
        return text + indent + "}\n";
    }

private:
    void add_parameter(const TroupeParameter& parameter, bool optional, std::size_t slot) {
        const std::string name = identifier_for(parameter.name, keywords);
        declared_ += declared_.empty() ? "" : ", ";
        if (has_flag(parameter, troupe_variadic)) {
            declared_ += "params object?[]? " + name;
            rest_ = name;
            needs_memory_ = true;
            return;
        }

        const Shape& shape = shapes[parameter.shape];
        const bool list = has_flag(parameter, troupe_list_of);
        const bool entity = parameter.shape == troupe_shape_entity;
        const std::string fallback = optional ? default_of(parameter) : "";
        const bool nullable = (list || !entity) && (has_flag(parameter, troupe_nullable) ||
                                                    (optional && fallback.empty()));

        std::string type(parameter.shape == troupe_shape_function ? callback_type_
                                                                  : shape.parameter);
        if (list) {
            type = "System.Collections.Generic.IEnumerable<" + (entity ? "object?" : type) + ">";
        }
        declared_ += type + (nullable ? "? " : " ") + name;
        declared_ += !optional ? "" : " = " + (fallback.empty() ? "default" : fallback);

        const bool plain = shape.is_plain && !list;
        const bool wrapped = nullable && (plain || type == "Numbers");
        needs_memory_ = needs_memory_ || !plain;
        assignments_.push_back("slots[" + std::to_string(slot) +
                               "] = " + (wrapped ? name + " == null ? default : " : "") +
                               (plain ? "Value.Of(" : "outgoing.Of(") + name +
                               (wrapped ? ".Value);" : ");"));
    }

    /// Its type, and the expression that gives it.
    [[nodiscard]] std::pair<std::string, std::string> result() const {
        const auto results = results_of(service_);
        const bool is_vector = results.size() <= 4 && std::ranges::all_of(results, [](auto& each) {
                                   return each.shape == troupe_shape_number && each.flags == 0;
                               });

        std::string types;
        std::string values;
        for (std::size_t index = 0; index < results.size(); ++index) {
            const TroupeParameter& result = results[index];
            const Shape& shape = shapes[result.shape];
            const bool list = has_flag(result, troupe_list_of);
            const std::string slot = "slots[" + std::to_string(index) + "]";
            const bool nullable = may_be_nil(result, true);

            types.append(index == 0 ? "" : ", ").append(shape.result);
            types.append(list && shape.result == "object" ? "?" : "").append(list ? "[]" : "");
            types.append(nullable ? "?" : "");
            if (is_vector && results.size() > 1) {
                types.append(" ").append(1, "xyzw"[index]);
            }

            values.append(index == 0 ? "" : ", ").append(nullable ? slot + ".IsNil ? null : " : "");
            values.append(slot).append(list ? ".ToArray(static each => each." : ".");
            values.append(shape.reader).append(list ? "())" : "()");
        }

        if (results.size() > 1) {
            return {"(" + types + ")", "(" + values + ")"};
        }
        return {results.empty() ? "void" : types, values};
    }

    const TroupeService& service_;
    std::size_t number_;
    std::string_view callback_type_;

    std::string declared_;
    std::vector<std::string> assignments_;
    std::string rest_; ///< The variadic parameter, if there is one.
    bool needs_memory_ = false;
};

std::string members_for(const SdkSubject& subject, std::set<std::size_t>& sizes) {
    std::string text(root_members);
    for (const ServiceGroup& group : subject.groups) {
        const bool root = group.name.empty();
        text +=
            root ? "" : "\n    public static class " + identifier_for(group.name, keywords) + " {";

        for (const TroupeService* service : group.services) {
            const auto number = static_cast<std::size_t>(
                std::ranges::find(subject.services, service) - subject.services.begin());
            const bool calls_back = std::ranges::any_of(parameters_of(*service), [](auto& each) {
                return each.shape == troupe_shape_function && each.flags == 0;
            });

            for (const std::string_view type :
                 std::span(callback_types).first(calls_back ? 4 : 1)) {
                text += Method(*service, number, type).text(root ? "    " : "        ", sizes);
            }
        }
        text += root ? "" : "    }\n";
    }
    return text;
}

std::string class_documentation(const SdkSubject& subject) {
    std::string text =
        "/// <summary>Troupe's services.</summary>\n"
        "/// <remarks>The class named after a script's file may have these methods.\n";
    for (const TroupeHook& hook : subject.hooks) {
        const std::string parameter =
            hook.parameter == nullptr
                ? ""
                : std::string(shapes[hook.parameter->shape].result) + " " + hook.parameter->name;
        text +=
            "/// <para>" + as_xml(hook.name + ("(" + parameter + "): ") + hook.help) + "</para>\n";
    }
    return text + "/// </remarks>\n";
}

} // namespace csharp
} // namespace

SdkFiles csharp_sdk(const SdkSubject& subject) {
    constexpr std::string_view preamble =
        "// <auto-generated/>\n\n#nullable enable\n\n"
        "using TroupeSdk.Interop;\nusing Compiler = System.Runtime.CompilerServices;\n\n";

    std::set<std::size_t> sizes;
    const std::string members = csharp::members_for(subject, sizes);

    std::string slots = std::string(preamble) +
                        "[module: Compiler.SkipLocalsInit]\n\nnamespace TroupeSdk.Interop;\n";
    for (const std::size_t size : sizes) {
        const std::string count = std::to_string(size);
        slots.append("\n[Compiler.InlineArray(").append(count).append(")]\ninternal struct Slots");
        slots.append(count).append(" {\n    private Value first;\n}\n");
    }

    // `using static` sees through neither an alias nor a base class, so the other name is a copy.
    SdkFiles files{{"Slots.cs", slots}};
    for (const std::string name : {"Troupe", "Rustic"}) {
        std::string text = std::string(preamble) + csharp::class_documentation(subject);
        text.append("public abstract class ").append(name).append(" {").append(members);
        files.push_back({name + ".cs", text + "}\n"});
    }
    for (const auto& [path, text] : csharp::handwritten) {
        files.push_back({std::string(path), std::string(text)});
    }
    return files;
}

} // namespace troupe::detail
