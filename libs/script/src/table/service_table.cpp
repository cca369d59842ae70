#include <troupe/script/abi.h>
#include <troupe/script/service_table.hpp>

#include <algorithm>
#include <charconv>
#include <sstream>

namespace troupe {

namespace {

std::string_view without_spaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

bool is_identifier(std::string_view text) {
    constexpr std::string_view characters =
        "0123456789_abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    return !text.empty() && text.find_first_not_of(characters) == std::string_view::npos &&
           characters.find(text[0]) > 9;
}

/// Fills in an entry from a signature such as "Doors.open(door, seconds = 0.5)".
class SignatureReader {
public:
    SignatureReader(std::string_view signature, detail::ServiceEntry& entry)
        : signature_(signature), entry_(entry) {}

    void read() {
        const std::size_t opening = signature_.find('(');
        if (opening == std::string_view::npos || !signature_.ends_with(')')) {
            refuse("it must look like Group.name(first, second = 1)");
        }

        const std::string_view path = signature_.substr(0, opening);
        const std::size_t dot = path.find('.');
        entry_.group = dot == std::string_view::npos ? "" : identifier(path.substr(0, dot));
        entry_.name = identifier(path.substr(dot + 1));

        std::string_view rest = signature_.substr(opening + 1, signature_.size() - opening - 2);
        for (TroupeParameter& parameter : entry_.parameter_storage) {
            const std::size_t comma = std::min(rest.find(','), rest.size());
            read_parameter(without_spaces(rest.substr(0, comma)), parameter);
            rest.remove_prefix(std::min(comma + 1, rest.size()));
        }
        if (!without_spaces(rest).empty()) {
            refuse("it names more parameters than the function takes");
        }
    }

    const char* keep(std::string_view text) {
        return entry_.text_storage.emplace_back(std::make_unique<std::string>(text))->c_str();
    }

private:
    [[noreturn]] void refuse(const std::string& reason) const {
        throw Error("cannot add " + std::string(signature_) + ": " + reason);
    }

    const char* identifier(std::string_view text) {
        if (!is_identifier(text)) {
            refuse("'" + std::string(text) + "' is not a name");
        }
        return keep(text);
    }

    void read_parameter(std::string_view text, TroupeParameter& parameter) {
        if (text.empty()) {
            refuse("it names fewer parameters than the function takes");
        }

        const std::size_t equals = text.find('=');
        parameter.name = identifier(without_spaces(text.substr(0, equals)));
        if (equals != std::string_view::npos) {
            parameter.fallback = literal(without_spaces(text.substr(equals + 1)));
            parameter.flags |= troupe_omittable;
        }
    }

    TroupeValue literal(std::string_view text) {
        if (text == "nil") {
            return {};
        }
        if (text == "true" || text == "false") {
            return detail::integer_value(text == "true" ? 1 : 0, troupe_boolean);
        }
        if (text.size() >= 2 && text.starts_with('\'') && text.ends_with('\'')) {
            return detail::text_value(keep(text.substr(1, text.size() - 2)));
        }

        double number = 0;
        const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), number);
        if (problem != std::errc() || end != text.data() + text.size()) {
            refuse("the default '" + std::string(text) + "' is not a literal");
        }
        return detail::number_value(number);
    }

    std::string_view signature_;
    detail::ServiceEntry& entry_;
};

void write_literal(std::ostream& out, const TroupeValue& value) {
    switch (value.kind) {
    case troupe_boolean:
        out << (value.integer != 0 ? "true" : "false");
        break;
    case troupe_number:
        out << value.number;
        break;
    case troupe_string:
        out << '\'' << std::string_view(value.text, value.size) << '\'';
        break;
    default:
        out << "nil";
    }
}

} // namespace

void ServiceTable::insert(std::string_view signature, std::string_view help,
                          std::unique_ptr<detail::ServiceEntry> entry) {
    SignatureReader reader(signature, *entry);
    reader.read();
    if (find(full_name(*entry)) != nullptr) {
        throw Error("there is already a service called " + full_name(*entry));
    }

    entry->help = reader.keep(help);
    entry->parameters = entry->parameter_storage.data();
    entry->parameter_count = static_cast<std::uint32_t>(entry->parameter_storage.size());
    entry->results = entry->result_storage.data();
    entry->result_count = static_cast<std::uint32_t>(entry->result_storage.size());

    rows_.push_back(entries_.emplace_back(std::move(entry)).get());
}

std::uint32_t ServiceTable::add_hook(std::string_view signature, std::string_view help,
                                     TroupeShape parameter) {
    auto entry = std::make_unique<detail::ServiceEntry>();
    if (!signature.ends_with("()")) {
        entry->parameter_storage = {{.name = "", .shape = parameter, .flags = 0, .fallback = {}}};
    }

    SignatureReader reader(signature, *entry);
    reader.read();

    const std::string cannot = "cannot add the hook " + std::string(signature) + ": ";
    const std::string_view name = entry->name;
    if (*entry->group != '\0' ||
        (parameter != troupe_shape_number && parameter != troupe_shape_string)) {
        throw Error(cannot + "a hook is in no group, and takes a number, a string or nothing");
    }
    if (std::ranges::find(hooks_, name, &TroupeHook::name) != hooks_.end()) {
        throw Error(cannot + "there is already one of that name");
    }
    if (hooks_.size() == troupe_max_hooks) {
        throw Error(cannot + "there are already 32");
    }

    const detail::ServiceEntry& kept = *entries_.emplace_back(std::move(entry));
    hooks_.push_back({kept.name, reader.keep(help),
                      kept.parameter_storage.empty() ? nullptr : kept.parameter_storage.data()});
    return static_cast<std::uint32_t>(hooks_.size() - 1);
}

void ServiceTable::imitate(const ServiceTable& other) {
    for (const TroupeService* original : other.all()) {
        if (find(full_name(*original)) != nullptr) {
            continue;
        }

        TroupeService& copy = *entries_.emplace_back(std::make_unique<detail::ServiceEntry>());
        copy = *original;
        copy.call = [](TroupeContext* context, const TroupeService* service, const TroupeValue*,
                       std::size_t, TroupeValue*) noexcept {
            try {
                throw Error("there is no such service in this world");
            } catch (...) {
                return detail::fail_service(*context, *service, service->parameter_count);
            }
        };
        rows_.push_back(&copy);
    }

    for (const TroupeHook& hook : other.hooks()) {
        if (std::ranges::find(hooks_, std::string_view(hook.name), &TroupeHook::name) ==
            hooks_.end()) {
            hooks_.push_back(hook);
        }
    }
}

const TroupeService* ServiceTable::find(std::string_view name) const {
    const std::size_t dot = name.find('.');
    const std::string_view group = dot == std::string_view::npos ? "" : name.substr(0, dot);

    const auto found = std::find_if(rows_.begin(), rows_.end(), [&](const TroupeService* service) {
        return service->group == group && service->name == name.substr(dot + 1);
    });
    return found != rows_.end() ? *found : nullptr;
}

std::string full_name(const TroupeService& service) {
    const std::string group = service.group;
    return group.empty() ? service.name : group + "." + service.name;
}

std::string signature_of(const TroupeService& service) {
    std::ostringstream out;
    out << full_name(service) << '(';

    const char* separator = "";
    for (const TroupeParameter& parameter :
         std::span(service.parameters, service.parameter_count)) {
        out << std::exchange(separator, ", ");
        if ((parameter.flags & troupe_variadic) != 0) {
            out << "...";
            continue;
        }

        // That nil names the owner is a rule of every entity parameter, not a default.
        out << parameter.name;
        if ((parameter.flags & troupe_omittable) != 0 && parameter.shape != troupe_shape_entity) {
            write_literal(out << " = ", parameter.fallback);
        }
    }
    out << ')';
    return out.str();
}

} // namespace troupe
