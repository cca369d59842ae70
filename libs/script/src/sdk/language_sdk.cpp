#include "model/exposed_component.hpp"
#include "sdk/generators.hpp"

#include <troupe/script/scripts.hpp>

#include <algorithm>

namespace troupe {

namespace detail {

namespace {

struct Generator {
    std::string_view name;
    SdkFiles (*write)(const SdkSubject&);
};

constexpr std::array<Generator, 9> generators{{
    {"lua", lua_sdk},
    {"luau", luau_sdk},
    {"javascript", javascript_sdk},
    {"python", python_sdk},
    {"c", c_sdk},
    {"cpp", cpp_sdk},
    {"csharp", csharp_sdk},
    {"java", java_sdk},
    {"php", php_sdk},
}};

SdkSubject subject_of(World& world) {
    const ServiceTable& table = service_table(world);
    SdkSubject subject{.services = table.all(), .hooks = table.hooks()};

    for (const TroupeService* service : table.all()) {
        auto group = std::ranges::find(subject.groups, service->group, &ServiceGroup::name);
        if (group == subject.groups.end()) {
            group = subject.groups.insert(group, {service->group});
        }
        group->services.push_back(service);
    }

    subject.components = world.types();
    std::erase_if(subject.components, [](const Type* type) {
        return !is_exposable(*type) || type->name().starts_with("troupe.");
    });
    std::ranges::sort(subject.components, {}, &Type::name);
    return subject;
}

} // namespace

std::string filled(std::string_view pattern, std::string_view text) {
    std::string whole;
    for (const char& letter : pattern) {
        whole += letter == '@' ? text : std::string_view(&letter, 1);
    }
    return whole;
}

std::string in_lower_case(std::string text) {
    for (char& letter : text) {
        letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    return text;
}

std::string identifier_for(std::string_view text, std::string_view keywords) {
    const auto is_digit = [](char letter) { return letter >= '0' && letter <= '9'; };
    std::string name = text.empty() || is_digit(text.front()) ? "_" : "";

    for (const char letter : text) {
        const bool plain = (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') ||
                           letter == '_' || is_digit(letter);
        name += plain ? std::string(1, letter)
                      : "_" + std::to_string(static_cast<unsigned char>(letter));
    }

    const bool reserved =
        (" " + std::string(keywords) + " ").find(" " + name + " ") != std::string::npos;
    return reserved ? name + "_" : name;
}

std::string comment_text(std::string_view help) {
    // Java reads escapes even in comments, C joins lines at a backslash, and PHP stops at `?>`.
    std::string text;
    for (const char letter : help) {
        const char written = letter == '\\'                             ? '/'
                             : letter == '"'                            ? '\''
                             : static_cast<unsigned char>(letter) < ' ' ? ' '
                                                                        : letter;
        const std::string pair{text.empty() ? ' ' : text.back(), written};
        text += pair == "*/" || pair == "/*" || pair == "?>" || pair == "??" ? " " : "";
        text += written;
    }
    return text;
}

} // namespace detail

std::vector<std::string_view> language_sdk_names() {
    std::vector<std::string_view> names(detail::generators.size());
    std::ranges::transform(detail::generators, names.begin(), &detail::Generator::name);
    return names;
}

std::vector<GeneratedFile> language_sdk(World& world, std::string_view name) {
    const auto found = std::ranges::find(detail::generators, name, &detail::Generator::name);
    if (found == detail::generators.end()) {
        throw Error("there is no SDK called '" + std::string(name) + "'");
    }
    return found->write(detail::subject_of(world));
}

} // namespace troupe
