#pragma once

#include "storage/links.hpp"

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/ranges.hpp>

#include <memory>
#include <span>
#include <vector>

namespace troupe::detail {

/// Every relationship of a world behind one interface, whether its links are the hierarchy's or
/// a Links of its own. Ends are the indices of live entities. It tells no observer.
class Relationships {
public:
    struct Kept {
        Component* component;
        std::unique_ptr<Links> links;
        bool cascade;
    };

    Relationships(Store& store, Component& child_of) : store_(store), child_of_(child_of) {}

    /// An entity's value of any component, or of a relationship its first link's. Null if none.
    void* value(const Component& component, std::uint32_t index, Record record) const {
        if (component.storage == Storage::table) {
            const Column* column = component.column(record.table());
            return column != nullptr ? column->at(record.row()) : nullptr;
        }
        if (&component == &child_of_) {
            return store_.hierarchy[index].parent != no_index ? &child_of_ : nullptr;
        }
        return component.members.find(index);
    }

    /// One link's value, or null.
    void* link(const Component& relationship, std::uint32_t source, std::uint32_t target) const;

    EntityRange targets(const Component& relationship, std::uint32_t source) const;
    EntityRange sources(const Component& relationship, std::uint32_t target) const;

    /// `no_index` if it has none.
    std::uint32_t first_target(const Component& relationship, std::uint32_t source) const;

    /// Null for the hierarchy, and for a relationship that has never had a link.
    Links* links(const Component& relationship) const;
    Links& ensure_links(Component& relationship);

    /// Every relationship that has Links, in order of id.
    std::span<const Kept> kept() const { return kept_; }

    /// Some entity other than a child that must be destroyed with `target`, or `no_index`.
    std::uint32_t dependant(std::uint32_t target) const;

    /// Whether a cascading link from `source` to `target` would close a cycle of such links.
    bool would_cycle(std::uint32_t source, std::uint32_t target);

    /// After this, inserting `count` links between prepared ends cannot fail.
    void prepare(Component& relationship, std::uint32_t source, std::uint32_t target,
                 std::size_t count);
    void reserve(Component& relationship, std::size_t count, std::size_t indices);

    /// Takes over `value`, a slot of the relationship's pool.
    void insert(Component& relationship, std::uint32_t source, std::uint32_t target,
                void* value) noexcept;
    void repoint(Component& relationship, std::uint32_t source, std::uint32_t target,
                 void* value) noexcept;

    /// `insert`, for the hierarchy.
    void adopt(std::uint32_t child, std::uint32_t parent) noexcept {
        store_.entities[child].set_flag();
        store_.entities[parent].set_flag();
        store_.hierarchy.link(child, parent);
        child_of_.changed = store_.now();
    }

    /// `erase`, for the hierarchy.
    void orphan(std::uint32_t child) noexcept {
        store_.hierarchy.unlink(child);
        child_of_.changed = store_.now();
    }

    /// Destroys the link's value too.
    void erase(Component& relationship, std::uint32_t source, std::uint32_t target) noexcept;

private:
    bool leads_to(std::uint32_t from, std::uint32_t wanted);

    Store& store_;
    Component& child_of_;
    std::vector<Kept> kept_;
    std::vector<Links*> links_by_id_;

    // Scratch for the search for cycles.
    std::vector<std::uint32_t> reached_;
    std::vector<bool> is_reached_;
};

} // namespace troupe::detail
