#include "live/installs.hpp"
#include "live/label_sets.hpp"

#include <troupe/scene/detail/service_errors.hpp>
#include <troupe/scene/identity.hpp>
#include <troupe/scene/json.hpp>
#include <troupe/scene/lifetime.hpp>
#include <troupe/scene/tags.hpp>

#include <algorithm>

namespace troupe {
namespace detail {

struct Labels {
    LabelSets tags{LabelSets::WhenEmpty::drop};
    LabelSets groups{LabelSets::WhenEmpty::keep};
};

void describe(Reflect<Labels>& type) {
    type.name("troupe.Labels").internal().transient();
}

} // namespace detail

namespace {

using detail::Labels;
using detail::LabelSets;

void require_label(const World& world, std::string_view kind, std::string_view name) {
    if (const std::string_view problem = label_problem(name); !problem.empty()) {
        const std::string shown = name.size() > max_label_bytes ? "" : json_quoted(name) + " ";
        world.fail("the " + std::string(kind) + " name " + shown + std::string(problem));
    }
}

LabelSets::SetId require_group(const World& world, std::string_view name) {
    require_label(world, "group", name);

    const auto group = world.resource<Labels>().groups.find(name);
    if (!group) {
        world.fail("there is no group " + json_quoted(name) + "; create it first");
    }
    return *group;
}

bool insert_tag(const World& world, LabelSets& tags, Entity entity, std::string_view name) {
    require_label(world, "tag", name);

    if (const std::size_t count = tags.count_of(entity); count != 0) {
        if (const auto tag = tags.find(name); tag && tags.contains(*tag, entity)) {
            return false;
        }
        if (count >= max_tags_per_entity) {
            world.fail("entity " + json_quoted(stable_id(world, entity)) + " already has " +
                       std::to_string(max_tags_per_entity) + " tags, which is the limit");
        }
    }

    tags.insert(name, entity);
    return true;
}

std::vector<Entity> sorted_members(const World& world, LabelSets& sets, LabelSets::SetId set) {
    std::vector<Entity> members = sets.members(world, set);
    sort_by_stable_id(world, members);
    return members;
}

} // namespace

void describe(Reflect<AuthoredTags>& type) {
    type.name("troupe.AuthoredTags").field("names", &AuthoredTags::names).internal();
}

void describe(Reflect<Layer>& type) {
    type.name("troupe.Layer").field("name", &Layer::name).internal();
}

void detail::install_tags(World& world) {
    world.emplace_resource<Labels>();
    world.on_reset([&world] { world.resource<Labels>() = Labels(); }).keep();
    world.declare<Layer>();

    const auto seed = [&world](Entity entity, const AuthoredTags& authored) {
        LabelSets& tags = world.resource<Labels>().tags;
        for (const std::string& name : authored.names) {
            insert_tag(world, tags, entity, name);
        }
    };
    world.on_set<AuthoredTags>(seed, "tag index").keep();
    world.query<const AuthoredTags, IncludeDisabled>().each(seed);
}

bool add_tag(World& world, Entity entity, std::string_view name) {
    detail::require_existing(world, entity);
    return insert_tag(world, world.resource<Labels>().tags, entity, name);
}

bool remove_tag(World& world, Entity entity, std::string_view name) {
    detail::require_existing(world, entity);
    require_label(world, "tag", name);

    LabelSets& tags = world.resource<Labels>().tags;
    const auto tag = tags.find(name);
    if (!tag || !tags.erase(*tag, entity)) {
        return false;
    }

    if (auto* authored = world.try_get_mut<AuthoredTags>(entity)) {
        // The view may be of one of the strings that are about to move.
        std::erase(authored->names, std::string(name));
    }
    return true;
}

bool has_tag(const World& world, Entity entity, std::string_view name) {
    detail::require_existing(world, entity);
    require_label(world, "tag", name);

    const LabelSets& tags = world.resource<Labels>().tags;
    const auto tag = tags.find(name);
    return tag && tags.contains(*tag, entity);
}

std::vector<std::string> tags_of(const World& world, Entity entity) {
    detail::require_existing(world, entity);
    return world.resource<Labels>().tags.names_of(entity);
}

std::vector<Entity> find_by_tag(World& world, std::string_view name) {
    require_label(world, "tag", name);

    LabelSets& tags = world.resource<Labels>().tags;
    const auto tag = tags.find(name);
    return tag ? sorted_members(world, tags, *tag) : std::vector<Entity>{};
}

bool create_group(World& world, std::string_view name) {
    require_label(world, "group", name);

    LabelSets& groups = world.resource<Labels>().groups;
    if (groups.find(name)) {
        return false;
    }
    if (groups.set_count() >= max_groups) {
        world.fail("cannot create the group " + json_quoted(name) + ": the world already has " +
                   std::to_string(max_groups) + ", which is the limit");
    }

    groups.find_or_create(name);
    return true;
}

bool add_to_group(World& world, std::string_view name, Entity entity) {
    const LabelSets::SetId group = require_group(world, name);
    detail::require_existing(world, entity);

    LabelSets& groups = world.resource<Labels>().groups;
    if (groups.contains(group, entity)) {
        return false;
    }

    groups.insert(name, entity);
    return true;
}

bool remove_from_group(World& world, std::string_view name, Entity entity) {
    const LabelSets::SetId group = require_group(world, name);
    detail::require_existing(world, entity);
    return world.resource<Labels>().groups.erase(group, entity);
}

std::vector<Entity> group_members(World& world, std::string_view name) {
    return sorted_members(world, world.resource<Labels>().groups, require_group(world, name));
}

std::vector<Entity> find_by_layer(World& world, std::string_view name) {
    std::vector<Entity> found;
    world.query<const Layer, IncludeDisabled>().each([&](Entity entity, const Layer& layer) {
        if (layer.name == name && exists(world, entity)) {
            found.push_back(entity);
        }
    });

    sort_by_stable_id(world, found);
    return found;
}

} // namespace troupe
