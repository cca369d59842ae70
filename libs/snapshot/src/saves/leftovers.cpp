// Kept data that the world has since learnt the types of.

#include "saves/leftovers.hpp"

#include "saves/contents.hpp"
#include "values/data.hpp"

#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/save.hpp>

#include <fmt/core.h>

#include <map>

namespace troupe {

namespace detail {

namespace {

/// What one entity's kept data comes to, built before the world is touched.
class Claim {
public:
    Claim(const World& world, Entity holder, const Leftovers& kept)
        : entity(holder), rest{{}, {}, kept.fields} {
        for (const auto& [name, data] : members_in(kept.components)) {
            if (const Type* type = claimable(world, name, false)) {
                build(*type, data);
            } else {
                append_member(rest.components, name, data);
            }
        }

        for (const auto& [name, links] : members_in(kept.links)) {
            const Type* type = claimable(world, name, true);
            if (type == nullptr) {
                append_member(rest.links, name, links);
            }

            for (std::size_t i = 0; type != nullptr && i < links.as_array().size(); ++i) {
                const Value& link = links.as_array()[i];
                if (const Entity target = required(link, "target").as_entity();
                    world.alive(target)) {
                    build_link({type, target, required(link, "order").as_integer(), Boxed(*type)},
                               required(link, "value"));
                }
            }
        }
    }

    Entity entity;
    Bundle values;
    std::vector<Contents::Link> new_links;
    Leftovers rest;

private:
    static std::span<const Value::Member> members_in(const Value& object) {
        return object.is_null() ? std::span<const Value::Member>() : object.as_object();
    }

    static const Type* claimable(const World& world, const std::string& name, bool as_link) {
        const Type* type = world.find_type(name);
        const bool fits = type != nullptr && (type->storage == Storage::relationship) == as_link;
        return fits && SavedTypes().includes(*type) ? type : nullptr;
    }

    void build(const Type& type, Value data) {
        std::set<std::string> unknown;
        Value fields = from_data(type, values.set_boxed(Boxed(type)), data, unknown);

        if (!fields.is_null()) {
            rest.fields[type.name()] = std::move(fields);
        }
    }

    void build_link(Contents::Link link, Value data) {
        std::set<std::string> unknown;
        from_data(*link.type, link.value.get(), data, unknown);
        new_links.push_back(std::move(link));
    }
};

void relate_in_order(World& world, std::vector<Claim>& claims) {
    std::multimap<std::int64_t, std::pair<Entity, Item>> by_order;
    for (Claim& claim : claims) {
        for (auto& [type, target, order, value] : claim.new_links) {
            by_order.insert({order, {claim.entity, {type, value.get(), target}}});
        }
    }

    for (const auto& [order, link] : by_order) {
        world.set_items(link.first, {&link.second, 1});
    }
}

bool names_a_known_type(const World& world, const Leftovers& kept) {
    for (const Value* object : {&kept.components, &kept.links}) {
        for (std::size_t i = 0; !object->is_null() && i < object->as_object().size(); ++i) {
            if (world.find_type(object->as_object()[i].key) != nullptr) {
                return true;
            }
        }
    }
    return false;
}

} // namespace

} // namespace detail

void load_kept_data(World& world) {
    using detail::Claim, detail::Leftovers;
    const detail::Component* holders = detail::store_of(world).find(type_of<Leftovers>());
    if (holders == nullptr) {
        return;
    }

    std::vector<Claim> claims;
    const auto consider = [&](Entity entity, const Leftovers& kept) {
        try {
            if (detail::names_a_known_type(world, kept)) {
                claims.emplace_back(world, entity, kept);
            }
        } catch (const Error& error) {
            throw Error(fmt::format("what was saved for {} does not fit: {}",
                                    entity ? world.label(entity) : "a resource", error.what()));
        }
    };

    // In the order of the save, which no query would keep as their rows move.
    for (const auto& [kept, index] : holders->members.entries()) {
        consider(world.entity_at(index), *static_cast<const Leftovers*>(kept));
    }
    if (const Leftovers* resources = world.try_resource<const Leftovers>()) {
        consider({}, *resources);
    }

    const auto scope = world.defer();
    for (Claim& claim : claims) {
        if (!claim.entity) {
            for (const Item& item : claim.values.items()) {
                world.set_resource_item(item);
            }
            world.resource<Leftovers>() = std::move(claim.rest);
            continue;
        }

        // In place, so that another call before the scope ends does not claim it again.
        world.get_mut<Leftovers>(claim.entity) = std::move(claim.rest);
        world.set_items(claim.entity, claim.values.items());
    }
    detail::relate_in_order(world, claims);
}

} // namespace troupe
