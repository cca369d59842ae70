#include "sdk/c_family.hpp"

#include <algorithm>
#include <set>

namespace troupe::detail {

namespace c_family {

bool results_make_vector(const TroupeService& service) {
    return service.result_count >= 2 && service.result_count <= axes.size() &&
           std::ranges::all_of(results_of(service), [](const TroupeParameter& result) {
               return result.shape == troupe_shape_number && result.flags == 0;
           });
}

std::string axis_values(const TroupeParameter& vector) {
    std::vector<std::string> values;
    for (const std::string_view axis : std::span(axes).first(axes_of(vector))) {
        values.push_back("troupe_number(" + name_of(vector) + "." + std::string(axis) + ")");
    }
    return joined(values);
}

std::string joined(std::span<const std::string> parts) {
    std::string text;
    for (const std::string& part : parts) {
        text += (text.empty() ? "" : ", ") + part;
    }
    return text;
}

std::string number_of(const SdkSubject& subject, const TroupeService& service) {
    return std::to_string(std::ranges::find(subject.services, &service) - subject.services.begin());
}

std::string describe_hooks(const SdkSubject& subject, std::string_view margin,
                           std::string_view text_type) {
    std::string text = std::string(margin) + "A script may define these hooks:\n";
    for (const TroupeHook& hook : subject.hooks) {
        std::string parameter = "void";
        if (hook.parameter != nullptr) {
            parameter = hook.parameter->shape == troupe_shape_number ? "double" : text_type;
            parameter += " " + name_of(*hook.parameter);
        }

        text.append(margin).append("  void ").append(hook.name).append("(" + parameter + ");\n");
        text.append(margin).append("      " + comment_text(hook.help) + "\n");
    }
    return text;
}

} // namespace c_family

namespace c_family::c_header {

namespace {

constexpr std::string_view link_text =
#include "troupe_link.h.inc"
    ;
constexpr std::string_view value_text =
#include "troupe_value.h.inc"
    ;
constexpr std::string_view base_text =
#include "troupe_base.h.inc"
    ;

constexpr std::array<std::string_view, troupe_max_results> ordinals{
    "first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"};

/// How one parameter or result is spelled. In the two expressions, `@` stands for it.
struct Spelling {
    std::string type;
    std::string pass;
    std::string take;
};

Spelling spelling_of(const TroupeParameter& parameter) {
    const bool nullable = has_flag(parameter, troupe_nullable);
    const bool entity = parameter.shape == troupe_shape_entity;
    Spelling any{"TroupeValue", "troupe_detail_checked(@)", "troupe_link->keep(@)"};

    if (has_flag(parameter, troupe_list_of)) {
        const std::string pass =
            entity ? "troupe_detail_pass_list(@, true)" : "troupe_detail_pass_list(@, false)";
        return is_text(parameter) && !nullable
                   ? Spelling{"TroupeList", pass, "troupe_detail_take_list(@)"}
                   : any;
    }
    if (is_text(parameter)) {
        return {"const char*", entity ? "troupe_detail_pass_entity(@)" : "troupe_string(@)",
                "troupe_detail_take_string(@)"};
    }
    if (axes_of(parameter) != 0) {
        const std::string count = std::to_string(axes_of(parameter));
        return {"TroupeVector" + count, "troupe_list_of(troupe_axes_@, " + count + ")",
                "troupe_as_vector" + count + "(@)"};
    }

    switch (parameter.shape) {
    case troupe_shape_boolean:
        return nullable ? any : Spelling{"bool", "troupe_boolean(@)", "@.integer != 0"};
    case troupe_shape_integer:
        return {"int64_t",
                nullable ? "@ != TROUPE_NO_INTEGER ? troupe_integer(@) : troupe_nil()"
                         : "troupe_integer(@)",
                nullable ? "@.kind != TROUPE_NIL ? @.integer : TROUPE_NO_INTEGER" : "@.integer"};
    case troupe_shape_number:
        return {"double",
                nullable ? "troupe_has_number(@) ? troupe_number(@) : troupe_nil()"
                         : "troupe_number(@)",
                nullable ? "@.kind != TROUPE_NIL ? @.number : TROUPE_NO_NUMBER" : "@.number"};
    case troupe_shape_function:
        return {"TroupeCallback", "@ ? troupe_link->lend(@, @_data, NULL) : troupe_nil()", ""};
    case troupe_shape_subscription:
        return {"TroupeSubscription", "troupe_detail_pass_subscription(@)",
                "troupe_detail_take_subscription(@)"};
    default:
        return any;
    }
}

/// "Transform2D" gives "transform2d", and "AudioSource" "audio_source".
std::string snake_case(std::string_view name) {
    std::string text;
    char previous = ' ';
    for (const char letter : name) {
        const bool capital = letter >= 'A' && letter <= 'Z';
        text += capital && previous >= 'a' && previous <= 'z' ? "_" : "";
        text += capital ? static_cast<char>(letter - 'A' + 'a') : letter;
        previous = letter;
    }
    return text;
}

/// Gives each service's function a name that neither another nor the SDK's own text has.
class FunctionNames {
public:
    std::string add(const TroupeService& service) {
        const std::string group = snake_case(service.group);
        std::string name = "troupe_" + (group.empty() ? "" : group + "_") + service.name;
        while (name == "troupe_link" || value_text.find(name + "(") != std::string_view::npos ||
               base_text.find(name + "(") != std::string_view::npos ||
               !taken_.insert(name).second) {
            name += '_';
        }
        return name;
    }

private:
    std::set<std::string> taken_;
};

/// The type that a function returns, its declaration if it needs one, and the closing statements.
struct Ending {
    std::string type;
    std::string declaration;
    std::string statements;
};

Ending ending_of(const TroupeService& service, const std::string& function) {
    std::vector<std::string> values;
    std::string fields;
    for (const TroupeParameter& result : results_of(service)) {
        const Spelling spelling = spelling_of(result);
        fields += "    " + spelling.type + " " + std::string(ordinals[values.size()]) + ";\n";
        values.push_back(
            filled(spelling.take, "troupe_results[" + std::to_string(values.size()) + "]"));
    }

    if (values.empty()) {
        return {"void", "", ""};
    }
    if (values.size() == 1) {
        return {spelling_of(*service.results).type, "", "    return " + values.front() + ";\n"};
    }

    Ending ending{"TroupeVector" + std::to_string(values.size())};
    if (!results_make_vector(service)) {
        ending.type = function + "_results";
        ending.declaration = "\ntypedef struct {\n" + fields + "} " + ending.type + ";\n";
    }
    ending.statements = "    const " + ending.type + " troupe_all = {" + joined(values) + "};\n" +
                        "    return troupe_all;\n";
    return ending;
}

std::string function_for(const SdkSubject& subject, const TroupeService& service,
                         const std::string& function) {
    std::vector<std::string> parameters;
    std::vector<std::string> arguments;
    std::string body;
    std::string invoke = "troupe_detail_invoke";

    for (const TroupeParameter& parameter : parameters_of(service)) {
        const Spelling spelling = spelling_of(parameter);
        const std::string name = name_of(parameter);
        parameters.push_back(spelling.type + " " + name);
        arguments.push_back(filled(spelling.pass, name));

        if (spelling.type == "TroupeCallback") {
            parameters.push_back("void* " + name + "_data");
        } else if (axes_of(parameter) != 0) {
            body += "    const TroupeValue troupe_axes_" + name + "[] = {";
            body += axis_values(parameter) + "};\n";
        } else if (has_flag(parameter, troupe_variadic)) {
            invoke = "troupe_detail_invoke_spread";
        }
    }

    const std::string result_count = std::to_string(service.result_count);
    if (!arguments.empty()) {
        body += "    const TroupeValue troupe_arguments[] = {" + joined(arguments) + "};\n";
    }
    if (service.result_count != 0) {
        body += "    TroupeValue troupe_results[" + result_count + "];\n";
    }
    body += "    " + invoke + "(" + number_of(subject, service) + ", " +
            (arguments.empty() ? "NULL" : "troupe_arguments") + ", " +
            std::to_string(arguments.size()) + ", " +
            (service.result_count == 0 ? "NULL" : "troupe_results") + ", " + result_count + ");\n";

    const Ending ending = ending_of(service, function);
    return ending.declaration + "\n/** " + comment_text(service.help) + " */\nstatic inline " +
           ending.type + " " + function + "(" + (parameters.empty() ? "void" : joined(parameters)) +
           ") {\n" + body + ending.statements + "}\n";
}

/// Each function of the group as `rustic_tags_add`, `Tags_add` and `Tags.add`.
std::string aliases_for(const ServiceGroup& group, std::span<const std::string> functions) {
    const std::string table = group.name.empty() ? "rustic" : identifier_for(group.name, keywords);
    std::string macros;
    std::string members;

    for (std::size_t index = 0; index < functions.size(); ++index) {
        const std::string& function = functions[index];
        const std::string name = group.services[index]->name;

        macros += filled("#define rustic" + function.substr(function.find('_')) + " @\n", function);
        if (!group.name.empty()) {
            macros += filled("#define " + group.name + "_" + name + " @\n", function);
        }
        members += "    __typeof__(" + function + ")* " + identifier_for(name, keywords) + ";\n";
    }
    return "\n" + macros + "\n__attribute__((unused)) static const struct {\n" + members + "} " +
           table + " = {" + joined(functions) + "};\n";
}

} // namespace

} // namespace c_family::c_header

SdkFiles c_sdk(const SdkSubject& subject) {
    std::string header = "/* Troupe's services, for scripts in C. Written by `troupe sdk`.\n *\n"
                         " * An entity is a stable id, a path, troupe_handle(handle), or NULL for "
                         "the script's own.\n"
                         " * A call that is refused fails the callback there and then.\n *\n" +
                         c_family::describe_hooks(subject, " * ", "const char*") +
                         " */\n#ifndef TROUPE_H\n#define TROUPE_H\n\n#include \"troupe/base.h\"\n";

    std::string aliases =
        "/* troupe.h, with Rustic's spellings too. Written by `troupe sdk`. */\n"
        "#ifndef RUSTIC_H\n#define RUSTIC_H\n\n#include \"troupe.h\"\n\n"
        "typedef TroupeVector2 RusticVector2;\ntypedef TroupeVector3 RusticVector3;\n"
        "typedef TroupeVector4 RusticVector4;\ntypedef TroupeList RusticList;\n";

    c_family::c_header::FunctionNames names;
    for (const ServiceGroup& group : subject.groups) {
        std::vector<std::string> functions;
        for (const TroupeService* service : group.services) {
            functions.push_back(names.add(*service));
            header += c_family::c_header::function_for(subject, *service, functions.back());
        }
        aliases += c_family::c_header::aliases_for(group, functions);
    }

    return {{"troupe.h", header + "\n#endif\n"},
            {"rustic.h", aliases + "\n#endif\n"},
            {"troupe/link.h", std::string(c_family::c_header::link_text)},
            {"troupe/value.h", std::string(c_family::c_header::value_text)},
            {"troupe/base.h", std::string(c_family::c_header::base_text)}};
}

} // namespace troupe::detail
