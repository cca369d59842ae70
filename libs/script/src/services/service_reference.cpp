#include <troupe/script/language_sdk.hpp>
#include <troupe/script/service_table.hpp>

#include <algorithm>

namespace troupe {
namespace {

std::string_view result_noun(std::uint32_t shape) {
    switch (shape) {
    case troupe_shape_boolean:
        return "boolean";
    case troupe_shape_integer:
        return "integer";
    case troupe_shape_number:
        return "number";
    case troupe_shape_string:
        return "string";
    case troupe_shape_entity:
        return "id";
    case troupe_shape_vec2:
        return "vec2";
    case troupe_shape_vec3:
        return "vec3";
    case troupe_shape_vec4:
        return "vec4";
    case troupe_shape_function:
        return "function";
    case troupe_shape_subscription:
        return "subscription";
    default:
        return "value";
    }
}

std::string results_cell(const TroupeService& service) {
    std::string cell;
    for (const TroupeParameter& result : std::span(service.results, service.result_count)) {
        const bool is_list = (result.flags & troupe_list_of) != 0;

        cell.append(cell.empty() ? "" : ", ")
            .append(is_list ? "list of " : "")
            .append(result_noun(result.shape))
            .append(is_list ? "s" : "");
    }
    return cell;
}

std::string as_table_cell(std::string_view text) {
    std::string cell;
    for (const char character : text) {
        if (character == '|') {
            cell += '\\';
        }
        cell += character == '\n' ? ' ' : character;
    }
    return cell;
}

} // namespace

std::string service_reference(const ServiceTable& table) {
    std::vector<std::string_view> groups;
    for (const TroupeService* service : table.all()) {
        if (std::ranges::find(groups, service->group) == groups.end()) {
            groups.emplace_back(service->group);
        }
    }
    std::ranges::stable_partition(groups, [](std::string_view group) { return !group.empty(); });

    std::string text;
    for (const std::string_view group : groups) {
        text.append("\n## ").append(group.empty() ? "The `troupe` module" : group);
        text += "\n\n| Call | Returns | What it does |\n| --- | --- | --- |\n";

        for (const TroupeService* service : table.all()) {
            if (service->group == group) {
                text += "| `" + as_table_cell(signature_of(*service)) + "` | " +
                        results_cell(*service) + " | " + as_table_cell(service->help) + " |\n";
            }
        }
    }
    return text;
}

} // namespace troupe
