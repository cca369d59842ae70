#pragma once

#include "changes/command_buffer.hpp"
#include "image/incoming_set.hpp"
#include "image/incoming_tables.hpp"
#include "storage/resources.hpp"

#include <troupe/ecs/detail/image.hpp>

#include <memory>
#include <vector>

namespace troupe::detail {

/// A whole image on its way into a world. All that can fail is done on construction.
class IncomingWorld {
public:
    IncomingWorld(Core& core, const Image& image);

    const Image& image() const { return image_; }
    const IncomingTables& tables() const { return tables_; }

    /// Null if the world's members of it stay as they are.
    const IncomingSet* set(const Component& component) const {
        return component.id < sets_.size() ? sets_[component.id].get() : nullptr;
    }

    std::uint32_t parent(std::uint32_t index) const {
        return index < image_.parents.size() ? image_.parents[index] : no_index;
    }

    void commit_entities() noexcept;

    /// Takes back the handles that have been promised since `commit_entities`.
    void commit_records() noexcept { tables_.commit_records(); }

    /// The resources, the clock, the random numbers and the queue.
    void commit_rest() noexcept;

private:
    struct IncomingResource {
        Component* component;
        Resources::Built value;
    };

    void check() const;
    void check(const Type& type, Transfer transfer) const;
    void prepare_sets();
    void prepare_resources();
    void commit_hierarchy() noexcept;

    Core& core_;
    const Image& image_;

    IncomingTables tables_;
    /// By component id.
    std::vector<std::unique_ptr<IncomingSet>> sets_;
    std::vector<IncomingResource> resources_;
    CommandBuffer queue_;
};

} // namespace troupe::detail
