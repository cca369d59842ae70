#include "saves/grafting.hpp"
#include "saves/records.hpp"
#include "values/data.hpp"

#include <troupe/ecs/world.hpp>
#include <troupe/snapshot/delta.hpp>

#include <algorithm>
#include <optional>
#include <utility>

namespace troupe {

namespace {

/// What a delta's header says.
struct DeltaHeading {
    DeltaHeading(const World& world, const detail::Contents& contents) {
        using detail::required, detail::unsigned_from_data;
        const Value& header = contents.header;

        if (contents.holds != detail::holds_delta) {
            throw Error("it is a save, not a delta");
        }
        if (!required(header, "from").is_null()) {
            from = unsigned_from_data(required(header, "from"));
        }
        to = unsigned_from_data(required(header, "to"));
        frame = unsigned_from_data(required(header, "frame"));

        for (const Value& entity : required(header, "destroyed").as_array()) {
            destroyed.push_back(entity.as_entity());
        }
        for (const Value& name : required(header, "removed").as_array()) {
            if (const Type* type = detail::saved_type(world, contents, name.as_string())) {
                removed_resources.push_back(type);
            }
        }
    }

    std::optional<std::uint64_t> from;
    std::uint64_t to;
    std::uint64_t frame;
    std::vector<Entity> destroyed;
    std::vector<const Type*> removed_resources;
};

} // namespace

void Replica::apply(std::string_view delta) {
    World& world = *world_;
    if (world.deferring()) {
        world.fail("cannot apply a delta inside a query, an observer or a deferred scope");
    }

    const std::string name = "the delta";
    const detail::ReadOptions options{.migrate = false, .keep_unknown = false};
    const auto document = detail::read_binary(delta, name);
    const detail::Contents checked = detail::read_contents(world, *document, name, options);
    const DeltaHeading heading(world, checked);

    if (heading.from && heading.from != hash_) {
        throw Error("the delta to frame " + std::to_string(heading.frame) +
                    " does not start where the last one ended, at frame " + std::to_string(frame_) +
                    "; apply those between, or one from an empty checkpoint");
    }

    std::vector<Entity> dead;
    if (heading.from) {
        for (const Entity remote : heading.destroyed) {
            dead.push_back(local(remote));
        }

        detail::graft(world, *document, checked, name, options, locals_, dead);
        for (const Entity remote : heading.destroyed) {
            locals_.erase(remote);
        }
    } else {
        for (const auto& [remote, old] : locals_) {
            dead.push_back(old);
        }
        std::ranges::sort(dead);

        detail::HandleMap fresh;
        detail::graft(world, *document, checked, name, options, fresh, dead);
        locals_ = std::move(fresh);
    }

    for (const Type* type : heading.removed_resources) {
        world.remove_resource(*type);
    }
    hash_ = heading.to;
    frame_ = heading.frame;
}

Entity Replica::local(Entity remote) const {
    const auto found = locals_.find(remote);
    return found != locals_.end() && world_->alive(found->second) ? found->second : Entity();
}

} // namespace troupe
