#include "sdk/generators.hpp"

#include <algorithm>
#include <array>

namespace troupe::detail {

namespace {
namespace java {

// The host is built with these too.
constexpr std::pair<std::string_view, std::string_view> handwritten[] = {
    {
        "troupe/Script.java",
#include "Script.java.inc"
    },
    {
        "troupe/internal/Call.java",
#include "Call.java.inc"
    },
    {
        "troupe/internal/Callback.java",
#include "Callback.java.inc"
    },
    {
        "troupe/internal/Conversion.java",
#include "Conversion.java.inc"
    },
    {
        "troupe/internal/Guard.java",
#include "Guard.java.inc"
    },
    {
        "troupe/internal/Native.java",
#include "Native.java.inc"
    },
    {
        "troupe/internal/Outgoing.java",
#include "Outgoing.java.inc"
    },
    {
        "troupe/internal/Session.java",
#include "Session.java.inc"
    },
    {
        "troupe/internal/Values.java",
#include "Values.java.inc"
    },
};

/// The language's own, the methods of every object, and the names that the generated code uses.
constexpr std::string_view keywords =
    "_ abstract assert boolean break byte case catch char class const continue default do double "
    "else enum extends false final finally float for goto if implements import instanceof int "
    "interface long native new null package permits private protected public record return sealed "
    "short static strictfp super switch synchronized this throw throws transient true try var void "
    "volatile while yield "
    "clone equals finalize getClass hashCode notify notifyAll toString wait "
    "Troupe Rustic Script Call Object String Boolean Long Double Runnable Consumer BiConsumer "
    "TriConsumer Variadic Subscription Iterable Vec2 Vec3 Vec4 call property convert";

/// Overloads multiply. Past this many, a service's parameters keep to their first type.
constexpr std::size_t max_overloads = 64;

struct Shape {
    std::string_view type;
    std::string_view boxed;
    std::string_view reader; ///< The method of Call that gives it, if there is one.
};

constexpr std::array<Shape, troupe_shape_subscription + 1> shapes{{
    {"Object", "Object", "getData"},
    {"boolean", "Boolean", "getBoolean"},
    {"long", "Long", "getLong"},
    {"double", "Double", "getDouble"},
    {"String", "String", "getString"},
    {"String", "String", "getString"},
    {"double[]", "double[]", ""},
    {"double[]", "double[]", ""},
    {"double[]", "double[]", ""},
    {"Runnable", "Runnable", ""},
    {"Subscription", "Subscription", "getSubscription"},
}};

using Types = std::vector<std::string>;

/// What a parameter may be. Where null is allowed, one type alone takes it.
Types types_for(const TroupeParameter& parameter, std::size_t index) {
    const Shape& shape = shapes[parameter.shape];
    const std::string type(shape.type);
    const bool nullable = has_flag(parameter, troupe_nullable);

    if (has_flag(parameter, troupe_variadic)) {
        return {"Object..."};
    }
    if (has_flag(parameter, troupe_list_of)) {
        const std::string item(parameter.shape == troupe_shape_entity ? "?" : shape.boxed);
        return nullable ? Types{type + "[]"} : Types{type + "[]", "Iterable<" + item + ">"};
    }
    if (parameter.shape == troupe_shape_entity) {
        return {"String", "long"};
    }
    if (nullable) {
        return shape.boxed == shape.type ? Types{type} : Types{std::string(shape.boxed), type};
    }
    if (parameter.shape == troupe_shape_function) {
        const std::string at = std::to_string(index);
        return {"Runnable", "Consumer<A" + at + ">", "BiConsumer<A" + at + ", B" + at + ">",
                "TriConsumer<A" + at + ", B" + at + ", C" + at + ">", "Variadic"};
    }
    if (type == "double[]") {
        return {type, "float[]", "Vec" + std::to_string(parameter.shape - troupe_shape_vec2 + 2)};
    }
    return {type};
}

/// The types of the parameters of each overload.
std::vector<Types> overloads_of(const TroupeService& service) {
    const auto parameters = parameters_of(service);
    std::vector<Types> all;
    std::vector<Types> so_far(1);

    for (std::size_t index = 0; index < parameters.size(); ++index) {
        if (!has_flag(parameters[index], troupe_variadic) &&
            std::ranges::all_of(parameters.subspan(index),
                                [](auto& each) { return has_flag(each, troupe_omittable); })) {
            all.insert(all.end(), so_far.begin(), so_far.end());
        }

        Types choices = types_for(parameters[index], index);
        choices.resize(so_far.size() * choices.size() > max_overloads ? 1 : choices.size());

        std::vector<Types> longer;
        for (const Types& start : so_far) {
            for (const std::string& choice : choices) {
                longer.emplace_back(start).push_back(choice);
            }
        }
        so_far = std::move(longer);
    }

    all.insert(all.end(), so_far.begin(), so_far.end());
    return all;
}

/// What a service returns.
struct Result {
    std::string type = "void";
    std::string expression;
    std::string declaration; ///< Of a record that is this service's own.
};

Result single_result(const TroupeParameter& result, std::size_t slot) {
    const Shape& shape = shapes[result.shape];
    const std::string at = std::to_string(slot);
    const bool list = has_flag(result, troupe_list_of);
    const bool nullable = has_flag(result, troupe_nullable) && result.shape != troupe_shape_any;

    const std::string type =
        list ? std::string(shape.type) + "[]" : std::string(nullable ? shape.boxed : shape.type);
    const std::string reader(type == "String[]" ? "getStrings" : list ? "" : shape.reader);
    const std::string read = reader.empty() ? "call.get(" + at + ", " + type + ".class)"
                                            : "call." + reader + "(" + at + ")";
    return {type, nullable && type != "String" ? "call.isNil(" + at + ") ? null : " + read : read};
}

std::string record_name_for(std::string_view service) {
    std::string name;
    for (bool starts_word = true; const char letter : service) {
        const bool raise = starts_word && letter >= 'a' && letter <= 'z';
        starts_word = letter == '_';
        name.append(starts_word ? 0 : 1, raise ? static_cast<char>(letter - 'a' + 'A') : letter);
    }
    return identifier_for(name + "Result", keywords);
}

Result result_of(const TroupeService& service) {
    constexpr std::array<std::string_view, troupe_max_results> ordinals{
        "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};

    const auto results = results_of(service);
    if (results.size() < 2) {
        return results.empty() ? Result() : single_result(results[0], 0);
    }

    std::string components;
    std::string values;
    bool is_vector = results.size() <= 4;
    for (std::size_t slot = 0; slot < results.size(); ++slot) {
        const Result part = single_result(results[slot], slot);
        is_vector = is_vector && part.type == "double";
        components.append(slot == 0 ? "" : ", ")
            .append(part.type)
            .append(" ")
            .append(ordinals[slot]);
        values.append(slot == 0 ? "" : ", ").append(part.expression);
    }

    const std::string type =
        is_vector ? "Vec" + std::to_string(results.size()) : record_name_for(service.name);
    return {type, "new " + type + "(" + values + ")",
            is_vector ? "" : "public record " + type + "(" + components + ") {}"};
}

/// Help on one line, as Javadoc's HTML.
std::string as_html(std::string_view help) {
    std::string text;
    for (const char letter : comment_text(help)) {
        const bool special = letter == '<' || letter == '>' || letter == '&' || letter == '@';
        text += special ? "&#" + std::to_string(int{letter}) + ";" : std::string(1, letter);
    }
    return text;
}

std::vector<std::string> method_lines(const TroupeService& service, std::size_t number,
                                      const Types& types, const Result& result) {
    constexpr std::array<std::string_view, 6> put_directly{"boolean", "long",     "double",
                                                           "String",  "double[]", "float[]"};

    std::string generics;
    std::string declared;
    std::string rest;
    std::vector<std::string> puts;
    for (std::size_t index = 0; index < types.size(); ++index) {
        const std::string& type = types[index];
        const std::string name = identifier_for(service.parameters[index].name, keywords);
        declared.append(index == 0 ? "" : ", ").append(type).append(" ").append(name);

        if (type.find("Consumer<") != std::string::npos) {
            const std::size_t first = type.find('<') + 1;
            generics.append(generics.empty() ? "" : ", ")
                .append(type, first, type.size() - first - 1);
        }

        rest = type.ends_with("...") ? "Call.rest(" + name + ")" : "";
        const bool direct = std::ranges::find(put_directly, type) != put_directly.end();
        puts.push_back(std::string(!rest.empty() ? "        call.putAll("
                                   : direct      ? "        call.put("
                                                 : "        call.putData(") +
                       std::to_string(service.result_count + index) + ", " +
                       (rest.empty() ? name : rest) + ");");
    }

    const std::size_t fixed = types.size() - (rest.empty() ? 0 : 1);
    const std::string more = rest.empty() ? "" : " + " + rest + ".length";

    std::vector<std::string> lines{
        "", "/** " + as_html(service.help) + " */",
        "public static " + (generics.empty() ? "" : "<" + generics + "> ") + result.type + " " +
            identifier_for(service.name, keywords) + "(" + declared + ") {",
        "    Call call = Call.open(" + std::to_string(service.result_count + fixed) + more + ");",
        "    try {"};
    lines.insert(lines.end(), puts.begin(), puts.end());
    lines.push_back("        call.run(" + std::to_string(number) + ", " +
                    std::to_string(service.result_count) + ", " + std::to_string(fixed) + more +
                    ");");
    if (service.result_count != 0) {
        lines.push_back("        return " + result.expression + ";");
    }
    lines.insert(lines.end(), {"    } finally {", "        call.close();", "    }", "}"});
    return lines;
}

std::string members_for(const SdkSubject& subject, const ServiceGroup& group) {
    const std::string indent = group.name.empty() ? "    " : "        ";
    std::string text;

    for (const TroupeService* service : group.services) {
        const auto number = static_cast<std::size_t>(std::ranges::find(subject.services, service) -
                                                     subject.services.begin());
        const Result result = result_of(*service);
        if (!result.declaration.empty()) {
            text.append("\n").append(indent).append(result.declaration).append("\n");
        }

        for (const Types& types : overloads_of(*service)) {
            for (const std::string& line : method_lines(*service, number, types, result)) {
                text.append(line.empty() ? "" : indent).append(line).append("\n");
            }
        }
    }
    return text;
}

std::string services_class(const SdkSubject& subject) {
    std::string text = "package troupe;\n\n"
                       "import java.util.function.BiConsumer;\n"
                       "import java.util.function.Consumer;\n"
                       "import troupe.internal.Call;\n\n"
                       "/**\n * Troupe's services. The class named after a script's file may have "
                       "these methods.\n * <ul>\n";
    for (const TroupeHook& hook : subject.hooks) {
        const std::string parameter =
            hook.parameter == nullptr
                ? ""
                : std::string(shapes[hook.parameter->shape].type) + " " + hook.parameter->name;
        text += " * <li>" + as_html(hook.name + ("(" + parameter + "): ") + hook.help) + "\n";
    }
    text += " * </ul>\n */\npublic abstract class Troupe extends Script {\n"
            "    protected Troupe() {}\n";

    for (const ServiceGroup& group : subject.groups) {
        if (group.name.empty()) {
            text += members_for(subject, group);
            continue;
        }

        const std::string name = identifier_for(group.name, keywords);
        text.append("\n    public static final class ").append(name).append(" {\n        private ");
        text.append(name).append("() {}\n").append(members_for(subject, group)).append("    }\n");
    }
    return text + "}\n";
}

GeneratedFile alias(const std::string& package, const std::string& name) {
    return {(package.empty() ? "" : package + "/") + name + ".java",
            (package.empty() ? "" : "package " + package + ";\n\n") +
                "/** Another name for {@link troupe.Troupe}. */\npublic abstract class " + name +
                " extends troupe.Troupe {\n    protected " + name + "() {}\n}\n"};
}

} // namespace java
} // namespace

SdkFiles java_sdk(const SdkSubject& subject) {
    // A script in no package needs no import for the last two.
    SdkFiles files{{"troupe/Troupe.java", java::services_class(subject)},
                   java::alias("troupe", "Rustic"),
                   java::alias("", "Troupe"),
                   java::alias("", "Rustic")};
    for (const auto& [path, text] : java::handwritten) {
        files.push_back({std::string(path), std::string(text)});
    }
    return files;
}

} // namespace troupe::detail
