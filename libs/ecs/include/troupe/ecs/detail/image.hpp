#pragma once

// A whole world's state as plain arrays, and the way back from them. Checkpoints, saves and hashes
// stand on this, so that none of them knows how a world is stored. An image owns no values: it
// points into the world that was surveyed, or into memory that its maker keeps.

#include <troupe/ecs/clock.hpp>
#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/fwd.hpp>
#include <troupe/ecs/random.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace troupe::detail {

/// A hidden table component, which an entity has exactly when its parent has it or `Disabled`.
struct DisabledAbove {};

void describe(Reflect<DisabledAbove>& type);

/// A copy of what `World::commands` has queued.
class QueueCopy;

/// How `impose` gets some values from an image into the world.
enum class Transfer : std::uint8_t {
    copy,
    move,
    /// The world already holds just these, in this order.
    skip,
    /// The image has none. An entity keeps the value that it has, or else gets the default.
    keep,
};

/// Whoever builds one keeps its rules, which `impose` does not check: each live record names its
/// table's `id` and its row, and is flagged if it is in a set or the hierarchy; the free slots form
/// one list; the ends of links are alive; and no cascading links form a cycle.
///
/// A part with the same size as at some date, and no later `changed`, is as it was at that date.
struct Image {
    struct Column {
        const Type* type;
        /// Side by side, in the order of the rows.
        void* values = nullptr;
        Tick changed = 0;
        Transfer transfer = Transfer::copy;
    };

    struct Table {
        /// Any number but `nowhere` that no other table of the image has.
        TableId id;
        std::span<const std::uint32_t> entities;
        /// The tags too.
        std::vector<Column> columns;
        Tick changed = 0;
        /// Whether the world's table already has just these entities, in this order.
        bool skip_entities = false;
    };

    struct Link {
        std::uint32_t source;
        std::uint32_t target;
        void* value;
    };

    /// A sparse component, or a relationship other than `ChildOf`.
    struct Set {
        const Type* type;
        /// In the order in which queries meet them. Of a relationship, the sources, whose values
        /// are not used.
        std::span<const SparseSet::Entry> members;
        /// In an order that agrees with every source's list of targets, and every target's list of
        /// sources. Equal worlds give the same order.
        std::vector<Link> links = {};
        Tick changed = 0;
        Transfer transfer = Transfer::copy;
    };

    struct Resource {
        const Type* type;
        /// If null, `impose` removes the world's.
        void* value;
        Transfer transfer = Transfer::copy;
    };

    EntityIndex::Ledger ledger;
    std::span<const Record> records;
    bool skip_records = false;
    /// Whether every entity counts as new, even where the world has one with the same handle.
    /// The `on_reset` hooks then run.
    bool renews_entities = false;

    std::span<const std::uint32_t> parents;
    std::span<const Hierarchy::Node> nodes;
    Tick hierarchy_changed = 0;
    bool skip_hierarchy = false;

    /// In the order in which queries visit them, the empty ones included.
    std::vector<Table> tables;
    /// Those with members. `impose` empties the others.
    std::vector<Set> sets;
    /// `impose` leaves alone those that are not listed.
    std::vector<Resource> resources;

    Clock clock;
    Random random;
    std::uint64_t seed = 1;

    /// `survey` leaves it null, which stands for an empty queue.
    std::shared_ptr<const QueueCopy> queue;

    /// Keeps alive the types that the surveyed world defined, and tells that world from others.
    std::shared_ptr<const void> origin;
    /// Expires with that world. The values of those types can then only be destroyed.
    std::weak_ptr<const void> origin_life;
};

/// Valid until the world next changes. Costs the tables and the links, not the entities.
Image survey(const World& world);

/// All that a component requires, directly or not, each with the value that it would arrive with.
std::vector<Requirement> needs_of(World& world, const Type& type);

/// Null if nothing is queued. Fails if a queued value cannot be copied.
std::shared_ptr<const QueueCopy> copy_queue(const World& world);

/// What becomes of the changes that observers make while an image is imposed.
enum class Reactions : std::uint8_t {
    /// The image already holds what came of them.
    drop,
    /// Those made in answer to what arrived apply afterwards.
    apply,
};

/// Makes the world as the image describes, or throws and changes nothing. Observers and watched
/// queries hear of each difference, whatever is replaced counts as changed, and the `on_restore`
/// hooks run last. Fails inside a step or a deferred scope. Returns the date at which the world's
/// entities were just the image's.
Tick impose(World& world, const Image& image, Reactions reactions);

} // namespace troupe::detail
