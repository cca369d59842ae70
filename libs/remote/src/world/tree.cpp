#include "world/tree.hpp"

#include "world/entities.hpp"

#include <troupe/scene/identity.hpp>
#include <troupe/scene/loading.hpp>
#include <troupe/scene/tags.hpp>

#include <algorithm>
#include <unordered_set>

namespace troupe::remote {

namespace {

struct TreeRow {
    Entity entity;
    std::uint32_t depth = 0;
};

bool holds_words(std::string_view text, std::string_view words) {
    const auto lower = [](char letter) {
        return letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    };
    return !std::ranges::search(text, words, {}, lower, lower).empty();
}

std::vector<TreeRow> found_rows(World& world, std::string_view words) {
    const EntitySearch search(world, words);
    std::vector<TreeRow> rows;
    for (const Entity entity : in_order(world.query(Filter().include_disabled()))) {
        if (search.finds(entity)) {
            rows.push_back({entity});
        }
    }
    return rows;
}

/// With no recursion, since a hierarchy may be any depth.
std::vector<TreeRow> open_rows(World& world, const std::unordered_set<Entity>& open) {
    std::vector<TreeRow> rows;
    std::vector<TreeRow> waiting;

    for (const Entity root :
         in_order(world.query(Filter().without(type_of<ChildOf>()).include_disabled()))) {
        for (waiting.push_back({root}); !waiting.empty();) {
            const TreeRow row = rows.emplace_back(waiting.back());
            waiting.pop_back();

            if (open.contains(row.entity)) {
                const auto first = static_cast<std::ptrdiff_t>(waiting.size());
                for (const Entity child : world.children(row.entity)) {
                    waiting.push_back({child, row.depth + 1});
                }
                std::reverse(waiting.begin() + first, waiting.end());
            }
        }
    }
    return rows;
}

Value describe_row(const World& world, const TreeRow& row) {
    Value::Array components;
    for (const Type* type : world.types_of(row.entity)) {
        components.emplace_back(type->name());
    }

    return Value::Object{{"id", id_of(world, row.entity)},
                         {"name", world.name(row.entity)},
                         {"depth", row.depth},
                         {"has_children", !world.children(row.entity).empty()},
                         {"active", world.enabled(row.entity)},
                         {"types", std::move(components)}};
}

} // namespace

EntitySearch::EntitySearch(const World& world, std::string_view words)
    : world_(world), words_(words), has_tags_(has_scene(world)), types_(world.types()) {
    std::erase_if(types_, [&](const Type* type) {
        return type->name().starts_with("troupe.") || !holds_words(type->name(), words);
    });
}

bool EntitySearch::finds(Entity entity) const {
    const auto holds = [this](std::string_view text) { return holds_words(text, words_); };
    const auto has = [&](const Type* type) { return world_.has(entity, *type); };
    const auto* id = world_.try_get<StableId>(entity);

    return std::ranges::any_of(types_, has) || holds(world_.name(entity)) ||
           (id != nullptr && holds(id->value)) ||
           (has_tags_ && std::ranges::any_of(tags_of(world_, entity), holds));
}

Value tree_rows(World& world, const Arguments& arguments) {
    std::unordered_set<Entity> open;
    for (const Value& id : arguments["open"].as_array()) {
        open.insert(find_named(world, id));
    }

    const Entity sought = find_named(world, arguments["reveal"]);
    Value::Array ancestors;
    for (Entity above = world.parent(sought); above; above = world.parent(above)) {
        if (open.insert(above).second) {
            ancestors.push_back(id_of(world, above));
        }
    }

    const std::string& search = arguments.text("search");
    const std::vector<TreeRow> rows =
        search.empty() ? open_rows(world, open) : found_rows(world, search);

    const std::size_t offset = std::min(arguments.count("offset", 0, SIZE_MAX), rows.size());
    const std::size_t end = std::min(offset + arguments.count("limit", 0, max_rows), rows.size());
    Value::Array window;
    for (std::size_t index = offset; index < end; ++index) {
        window.push_back(describe_row(world, rows[index]));
    }

    const auto revealed = sought ? std::ranges::find(rows, sought, &TreeRow::entity) : rows.end();
    return Value::Object{{"total", rows.size()},
                         {"offset", offset},
                         {"rows", std::move(window)},
                         {"revealed", revealed != rows.end() ? revealed - rows.begin() : Value()},
                         {"opened", std::move(ancestors)}};
}

} // namespace troupe::remote
