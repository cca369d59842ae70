#pragma once

#include <troupe/ecs.hpp>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

// Tags, groups and layers: three ways to label entities with text.
//
// Changes to tags and groups take effect at once, even inside a deferred scope, and are for one
// thread at a time. Every function that takes an entity throws unless it `exists`, and every one
// that takes a tag or group name throws if `label_problem` finds one. Lists are in stable id order.

namespace troupe {

inline constexpr std::size_t max_label_bytes = 128;
inline constexpr std::size_t max_tags_per_entity = 128;
inline constexpr std::size_t max_groups = 4096;

/// The tags that belong to an entity's definition. Attaching the component gives the entity those
/// tags, and `remove_tag` strikes them out, so it holds what a save or a clone should carry.
struct AuthoredTags {
    std::vector<std::string> names;
};

/// The named layer that cameras and `find_by_layer` filter by.
struct Layer {
    std::string name;
};

void describe(Reflect<AuthoredTags>& type);
void describe(Reflect<Layer>& type);

/// Why the text cannot name a tag or group, as the end of a sentence ("is blank"); empty if it can.
/// A name is UTF-8 of at most `max_label_bytes`, not all white space, with no control character.
std::string_view label_problem(std::string_view name);

/// True if the tag is new to the entity. Throws past `max_tags_per_entity`.
bool add_tag(World& world, Entity entity, std::string_view name);

/// True if the entity had the tag.
bool remove_tag(World& world, Entity entity, std::string_view name);

/// Authored or added at run time.
bool has_tag(const World& world, Entity entity, std::string_view name);

/// Authored and run-time tags alike, in bytewise order.
std::vector<std::string> tags_of(const World& world, Entity entity);

/// Disabled entities included. The cost follows the matches, not the size of the world.
std::vector<Entity> find_by_tag(World& world, std::string_view name);

/// True if the group is new. A group lasts as long as its world. Throws past `max_groups`.
bool create_group(World& world, std::string_view name);

/// True if the entity is a new member. This and the next two throw if there is no such group.
bool add_to_group(World& world, std::string_view name, Entity entity);

/// True if the entity was a member.
bool remove_from_group(World& world, std::string_view name, Entity entity);

/// Those that still exist.
std::vector<Entity> group_members(World& world, std::string_view name);

/// Disabled entities included. Scans the entities that have a `Layer`.
std::vector<Entity> find_by_layer(World& world, std::string_view name);

} // namespace troupe
