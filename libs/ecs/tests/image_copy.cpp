#include "image_copy.hpp"

#include "image/staged_values.hpp"

namespace fixtures {

using namespace troupe;
using detail::Transfer;

ImageCopy::ImageCopy(const World& world) : image(detail::survey(world)) {
    image.records = keep(image.records);
    image.parents = keep(image.parents);
    image.nodes = keep(image.nodes);
    image.queue = detail::copy_queue(world);

    for (detail::Image::Table& table : image.tables) {
        table.entities = keep(table.entities);
        for (detail::Image::Column& column : table.columns) {
            column.values =
                keep(*column.type, column.values, table.entities.size(), column.transfer);
        }
    }

    for (detail::Image::Set& set : image.sets) {
        const std::span<detail::SparseSet::Entry> members = keep(set.members);
        set.members = members;

        for (detail::SparseSet::Entry& member : members) {
            member.value = keep(*set.type, member.value, 1, set.transfer);
        }
        for (detail::Image::Link& link : set.links) {
            link.value = keep(*set.type, link.value, 1, set.transfer);
        }
    }

    for (detail::Image::Resource& resource : image.resources) {
        resource.value = keep(*resource.type, resource.value, 1, resource.transfer);
    }
}

void* ImageCopy::keep(const Type& type, const void* values, std::size_t count, Transfer& transfer) {
    if (!detail::can_copy(type)) {
        transfer = Transfer::keep;
        return this;
    }

    const auto copies = std::make_shared<detail::StagedValues>(type, count);
    kept_.push_back(copies);
    for (std::size_t i = 0; i < count; ++i) {
        copies->append(Transfer::copy,
                       static_cast<std::byte*>(const_cast<void*>(values)) + i * type.size);
    }
    return (*copies)[0];
}

} // namespace fixtures
