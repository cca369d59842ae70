#include "loading/entity_reader.hpp"

#include <troupe/scene/component_data.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace troupe::detail {

JsonValue EntityReader::read(JsonValue entity, bool is_nested) {
    const std::size_t first_reference = plan_.references.size();
    JsonValue children;

    for (const JsonMember member : entity.members()) {
        const JsonValue value = member.value;
        const auto is_a = [&](JsonKind kind) {
            return values_.is_a(kind, value, {nullptr, member.name});
        };

        if (member.name == "components") {
            read_components(value, is_nested);
        } else if (member.name == "children") {
            children = is_a(JsonKind::array) ? value : JsonValue();
        } else if (member.name == "name") {
            if (is_a(JsonKind::string) && !value.string().empty()) {
                plan_.add_item<Name>().text = value.string();
            }
        } else if (member.name == "tags") {
            read_tags(value);
        } else if (member.name == "layer") {
            if (is_a(JsonKind::string) && !value.string().empty()) {
                plan_.add_item<Layer>().name = value.string();
            }
        } else if (member.name == "enabled") {
            if (is_a(JsonKind::boolean) && !value.boolean()) {
                plan_.add_item<Disabled>();
            }
        } else if (member.name == "persistent") {
            if (is_a(JsonKind::boolean) && value.boolean()) {
                plan_.add_item<Persistent>();
            }
        } else if (member.name != "id") {
            values_.keep_unknown(
                member, nullptr,
                fmt::format("unknown key {} in an entity", json_quoted(member.name)),
                [&] { return hint_for_key(member.name); });
        }
    }

    if (values_.has_unknown()) {
        plan_.add_item<UnknownData>().value = values_.take_unknown();
    }
    for (Reference& reference : std::span(plan_.references).subspan(first_reference)) {
        reference.owner = static_cast<PlanIndex>(plan_.records.size() - 1);
        plan_.records.back().has_references = true;
    }
    return children;
}

void EntityReader::read_tags(JsonValue tags) {
    const FieldPath path{nullptr, "tags"};
    if (!values_.is_a(JsonKind::array, tags, path) || tags.size() == 0) {
        return;
    }

    std::vector<std::string>& names = plan_.add_item<AuthoredTags>().names;
    std::size_t index = 0;
    for (const JsonValue tag : tags.elements()) {
        if (!values_.is_a(JsonKind::string, tag, {&path, {}, index++}) ||
            std::ranges::find(names, tag.string()) != names.end()) {
            continue;
        }

        if (const std::string_view problem = label_problem(tag.string()); !problem.empty()) {
            context_.diagnostics.error(tag.position(), fmt::format("this tag {}", problem));
        } else if (names.size() == max_tags_per_entity) {
            context_.diagnostics.error(
                tag.position(), fmt::format("an entity has at most {} tags", max_tags_per_entity));
            return;
        } else {
            names.emplace_back(tag.string());
        }
    }
}

void EntityReader::read_components(JsonValue components, bool is_nested) {
    const FieldPath outer{nullptr, "components"};
    if (!values_.is_a(JsonKind::object, components, outer)) {
        return;
    }

    TransformDomain required = TransformDomain::none;
    SourcePosition requirer;
    const auto require = [&](TransformDomain domain, TransformDomain other,
                             SourcePosition position) {
        if (domain != TransformDomain::none && other != TransformDomain::none && domain != other) {
            context_.diagnostics.error(
                position, fmt::format("this component requires {}, but its entity has {}",
                                      to_string(domain), to_string(other)));
        }
    };

    for (const JsonMember member : components.members()) {
        const auto* component = context_.state.components.find(context_.world, member.name);
        if (component == nullptr) {
            values_.keep_unknown(member, &outer,
                                 fmt::format("unknown component {}", json_quoted(member.name)),
                                 [&] { return suggest_component(context_.world, member.name); });
            continue;
        }

        const FieldPath path{&outer, member.name};
        values_.read_component(*component, plan_.add_item(*component->type), member.value, path);

        if (component->domain != TransformDomain::none) {
            note_transform(component->domain, member, path, is_nested);
        } else if (component->required_domain != TransformDomain::none) {
            requirer = member.key.position();
            require(component->required_domain, required, requirer);
            required = component->required_domain;
        }
    }

    PlanRecord& record = plan_.records.back();
    require(required, record.domain, requirer);
    if (record.domain == TransformDomain::none && required != TransformDomain::none) {
        record.domain = required;
        record.requires_transform = true;
    }
}

void EntityReader::note_transform(TransformDomain domain, const JsonMember& member,
                                  const FieldPath& path, bool is_nested) {
    PlanRecord& record = plan_.records.back();
    if (!record.has_transform) {
        record.domain = domain;
        record.has_transform = true;
    } else if (record.domain != domain) {
        context_.diagnostics.error(
            member.key.position(),
            fmt::format("mixed transform domains: an entity cannot have both "
                        "{} and {}",
                        to_string(record.domain), to_string(domain)),
            "keep one of the two");
    }

    const JsonValue parent = member.value["parent"];
    if (parent && !parent.is_null() && values_.is_a(JsonKind::string, parent, {&path, "parent"}) &&
        !parent.string().empty()) {
        const auto owner = static_cast<PlanIndex>(plan_.records.size() - 1);
        plan_.parents.push_back({{parent.string(), parent.position(), owner}, is_nested});
    }
}

std::string EntityReader::hint_for_key(std::string_view key) {
    if (context_.state.components.find(context_.world, key) != nullptr) {
        return "move it into \"components\"";
    }
    if (key == "parent" || key == "position" || key == "rotation" || key == "scale") {
        return "it is a field of the entity's transform, under \"components\"";
    }
    if (key == "overrides") {
        return "only a placement, which has a \"prefab\", takes overrides";
    }

    constexpr std::array<std::string_view, 9> keys = {
        "id", "name", "enabled", "persistent", "tags", "layer", "components", "children", "prefab",
    };
    return did_you_mean(key, keys);
}

} // namespace troupe::detail
