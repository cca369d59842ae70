// No operation may cost more as the world grows around it. Each workload runs beside itself at a
// tenth of the size: a cost that follows the size shows as 10×, and the caches alone as less than
// 3×.

#include "trials/systems.hpp"
#include "trials/trees.hpp"
#include "workloads/troupe_forest.hpp"

#include <stdexcept>

namespace troupe::bench::growth {

/// The two sizes do different work, so each checks its own outcome in place of a checksum.
class Growing : public Trial {
public:
    explicit Growing(std::size_t entities) : size(entities) {}

    std::size_t operations() const override { return size; }

    std::optional<double> checksum() override {
        if (!as_expected) {
            throw std::logic_error("a growth workload left its world in the wrong state");
        }
        return std::nullopt;
    }

protected:
    std::size_t size;
    bool as_expected = false;
};

class ManyChildren final : public Growing {
public:
    explicit ManyChildren(std::size_t count) : Growing(count), children_(count) {}

    void prepare() override { forest_.emplace(size + 2); }

    void run() override {
        World& world = forest_->world;
        const Entity first = forest_->spawn({});
        const Entity second = forest_->spawn({.position = {1, 0, 0}});

        for (Entity& child : children_) {
            child = forest_->spawn({}, first);
        }
        forest_->propagate();

        // From among their siblings, where a list in an array would have to close the gap.
        for (std::size_t at = 0; at + 2 < size; at += 3) {
            world.set_parent(children_[at], second);
            world.destroy(children_[at + 1]);
        }
        forest_->propagate();

        std::size_t moved = 0;
        for (const Entity child : world.children(second)) {
            moved += forest_->position(child).x == 1 ? 1 : 0;
        }

        world.destroy(first);
        world.destroy(second);
        as_expected = moved == size / 3 && world.size() == 0;
    }

private:
    std::optional<TroupeForest> forest_;
    std::vector<Entity> children_;
};

class DeepChain final : public Growing {
public:
    using Growing::Growing;

    void prepare() override { forest_.emplace(size + 1); }

    void run() override {
        World& world = forest_->world;
        const Entity root = forest_->spawn({});

        Entity tip = root;
        for (std::size_t depth = 0; depth < size; ++depth) {
            tip = forest_->spawn({.position = {1, 0, 0}}, tip);
        }
        forest_->propagate();

        world.get_mut<Transform3D>(root).position.y = 1;
        forest_->propagate();
        as_expected = forest_->position(tip) == glm::vec3(static_cast<float>(size), 1, 0);

        world.set_enabled(root, false);
        as_expected &= !world.enabled(tip);
        world.set_enabled(root, true);

        world.destroy(root);
        as_expected &= world.size() == 0;
    }

private:
    std::optional<TroupeForest> forest_;
};

/// One of the tags for each bit that is set in `combination`.
std::vector<const Type*> tags_of(std::size_t combination) {
    static constexpr auto tags = []<std::size_t... bit>(std::index_sequence<bit...>) {
        return std::array{&type_of<Tag<bit>>()...};
    }(std::make_index_sequence<24>{});

    std::vector<const Type*> chosen;
    for (std::size_t bit = 0; bit < tags.size(); ++bit) {
        if ((combination >> bit & 1) != 0) {
            chosen.push_back(tags[bit]);
        }
    }
    return chosen;
}

std::vector<Item> mover_with_tags(std::size_t combination) {
    std::vector<Item> items{{&type_of<Position>()}, {&type_of<Velocity>()}};
    for (const Type* tag : tags_of(combination)) {
        items.push_back({tag});
    }
    return items;
}

/// A table for each hundred of the size: made, edited, iterated and emptied.
class ManyTables final : public Growing {
public:
    explicit ManyTables(std::size_t count) : Growing(count / 100), entities_(size) {
        for (std::size_t table = 0; table < size; ++table) {
            items_.push_back(mover_with_tags(table));
        }
    }

    void prepare() override { world_.emplace(); }

    void run() override {
        const auto shielded = world_->query<Position, const Health>();
        for (std::size_t table = 0; table < size; ++table) {
            entities_[table] = world_->spawn_items(items_[table]);
            world_->set(entities_[table], Health{});
        }

        std::size_t seen = 0;
        shielded.each([&](Position&, const Health&) { ++seen; });

        for (const Entity entity : entities_) {
            world_->remove<Health>(entity);
            world_->destroy(entity);
        }
        as_expected = seen == size && world_->size() == 0;
    }

private:
    std::optional<World> world_;
    std::vector<std::vector<Item>> items_;
    std::vector<Entity> entities_;
};

/// A query for each thousand of the size. All are different, and all match the edited entities.
class ManyQueries final : public Growing {
public:
    explicit ManyQueries(std::size_t count) : Growing(10'000), entities_(size) {
        for (std::size_t number = 0; number < count / 1000; ++number) {
            Filter filter = Filter().read(type_of<Position>());
            for (const Type* tag : tags_of(number)) {
                filter.without(*tag);
            }
            queries_.push_back(world_.query(filter));
        }
    }

    void run() override {
        for (Entity& entity : entities_) {
            entity = world_.spawn(Position{}, cruising);
            world_.set(entity, Health{});
        }
        as_expected = queries_.back().count() == size;

        for (const Entity entity : entities_) {
            world_.remove<Health>(entity);
            world_.destroy(entity);
        }
    }

private:
    World world_;
    std::vector<DynamicQuery> queries_;
    std::vector<Entity> entities_;
};

/// The same ten thousand or so nodes at either size, so that only the world around them differs.
class WritesAndReads final : public Growing {
public:
    explicit WritesAndReads(std::size_t count) : Growing(10'000), forest_(count) {
        for (std::size_t node = 0; node < count; ++node) {
            const std::optional<std::size_t> parent = parent_of(node, large_tree);
            nodes_.push_back(parent ? forest_.spawn({}, nodes_[*parent]) : forest_.spawn({}));
        }
        nodes_.resize(std::min(count, size));
    }

    void prepare() override { forest_.propagate(); }

    void run() override {
        as_expected = true;
        for (std::size_t turn = 0; turn < size; ++turn) {
            const std::size_t node = turn % nodes_.size();
            const float height = static_cast<float>(++writes_ % 1024);

            forest_.world.get_mut<Transform3D>(nodes_[node - node % large_tree]).position.y =
                height;
            as_expected &= forest_.position(nodes_[node]).y == height;
        }
    }

private:
    TroupeForest forest_;
    std::vector<Entity> nodes_;
    std::size_t writes_ = 0;
};

template <class SomeTrial>
void add_growth(Suite& suite, const std::string& name, const std::string& summary) {
    const std::string smaller = "a tenth";

    suite.add({name, summary, within(3, smaller), Unit::nanoseconds_an_operation, {1'000'000}});
    suite.enter<SomeTrial>(name, troupe_itself);
    suite.contestants.emplace(name, Contestant{smaller, [](std::size_t size) {
                                                   return std::make_unique<SomeTrial>(size / 10);
                                               }});
}

const Registration registration([](Suite& suite) {
    add_growth<ManyChildren>(suite, "growth-children",
                             "Spawn, pose, reparent and destroy the children of one parent");
    add_growth<DeepChain>(suite, "growth-chain", "Build, pose, disable and destroy one long chain");
    add_growth<ManyTables>(suite, "growth-tables",
                           "Make, edit and iterate a table for each 100 of the size");
    add_growth<ManyQueries>(suite, "growth-queries",
                            "Spawn, edit and destroy beside a query for each 1,000 of the size");
    add_growth<WritesAndReads>(suite, "growth-poses",
                               "Move a root and read a descendant's world pose, by turns");
});

} // namespace troupe::bench::growth
