#pragma once

#include "saves/leftovers.hpp"
#include "values/saved_types.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <vector>

namespace troupe::detail {

/// The handles that a world will give out, as a save records them. A promised handle counts as
/// given back, since the spawn that it waits for is not saved.
struct FreeSlots {
    explicit FreeSlots(const Image& image);

    /// In the order in which they will be given out.
    std::vector<Entity> handles;
    /// Indices whose generations have run out.
    std::vector<std::uint32_t> retired;
};

/// An image, turned round so that it can be read an entity at a time.
class Census {
public:
    /// One saved value: a component, a link, or a resource.
    struct Holding {
        const Type* type;
        const void* value;
        /// Of a link, its target and its place among all of its relationship's.
        Entity target = {};
        std::uint32_t order = 0;
    };

    struct Holdings {
        /// By name, so that equal worlds are saved alike. One relationship's links keep their
        /// order.
        std::vector<Holding> saved;
        const Leftovers* unknown = nullptr;
    };

    /// The image must outlive it.
    explicit Census(const Image& image);

    const Image& image() const { return image_; }

    /// Null unless an entity is alive at that index.
    Entity at(std::uint32_t index) const;
    bool alive(Entity entity) const { return entity && at(entity.index()) == entity; }

    Entity parent(Entity entity) const;
    std::vector<Entity> children(Entity entity) const;

    // Each throws Error, naming it, if there is a value that is neither saveable nor transient.
    Holdings holdings(Entity entity);
    Holdings resources();

private:
    /// A sparse component or a link, on its entity's list.
    struct Outside {
        Holding holding;
        std::uint32_t next;
    };

    void add_outside(std::uint32_t index, Holding holding);
    void include(Holdings& holdings, const Holding& holding);

    const Image& image_;
    SavedTypes types_;

    /// By table id.
    std::vector<const Image::Table*> tables_;
    /// By entity index.
    std::vector<std::uint32_t> first_outside_;
    std::vector<Outside> outside_;
};

} // namespace troupe::detail
