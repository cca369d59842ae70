#include "checkpoints/capture.hpp"

#include <troupe/ecs/world.hpp>

#include <algorithm>
#include <list>

namespace troupe::detail {

namespace {

/// `impose` can copy values or move them. Those that only a serializer can duplicate are
/// duplicated here, for it to move.
class Duplicates {
public:
    explicit Duplicates(Image& image) {
        for (Image::Table& table : image.tables) {
            for (Image::Column& column : table.columns) {
                if (Block* block = start(*column.type, column.transfer, table.entities.size())) {
                    column.values = block->append_copy(column.values, table.entities.size());
                }
            }
        }

        for (Image::Set& set : image.sets) {
            if (Block* block =
                    start(*set.type, set.transfer, set.members.size() + set.links.size())) {
                duplicate(set, *block);
            }
        }

        for (Image::Resource& resource : image.resources) {
            if (Block* block = start(*resource.type, resource.transfer, 1)) {
                resource.value = block->append_copy(resource.value);
            }
        }
    }

private:
    Block* start(const Type& type, Transfer& transfer, std::size_t count) {
        if (transfer != Transfer::copy || type.trivial || type.copy != nullptr) {
            return nullptr;
        }

        transfer = Transfer::move;
        blocks_.emplace_back(type).reset(count);
        return &blocks_.back();
    }

    void duplicate(Image::Set& set, Block& block) {
        for (Image::Link& link : set.links) {
            link.value = block.append_copy(link.value);
        }

        if (set.links.empty()) {
            auto& members = members_.emplace_back(set.members.begin(), set.members.end());
            for (SparseSet::Entry& member : members) {
                member.value = block.append_copy(member.value);
            }
            set.members = members;
        }
    }

    std::list<Block> blocks_;
    std::list<std::vector<SparseSet::Entry>> members_;
};

} // namespace

const Image& Capture::image() const {
    if (image_.origin_life.expired()) {
        each_block([](const Block& block) {
            if (block.type().module == nullptr && block.size() != 0) {
                throw Error("the checkpoint holds " + std::string(block.type().name()) +
                            ", and the world that defined it has gone");
            }
        });
    }
    return image_;
}

void Capture::restore(World& world, bool trust_dates) {
    const Image live = survey(world);
    Image wanted = image();
    if (trust_dates) {
        skip_current(wanted, live);
    }

    const Duplicates duplicates(wanted);
    for (const Image::Resource& resource : live.resources) {
        const auto is_it = [&](const Image::Resource& held) {
            return detail::store_of(world).find(*held.type) ==
                   detail::store_of(world).find(*resource.type);
        };

        if (can_duplicate(*resource.type) && std::ranges::none_of(image_.resources, is_it)) {
            wanted.resources.push_back({resource.type, nullptr});
        }
    }

    const Tick date = impose(world, wanted, Reactions::drop);
    if (live.origin == image_.origin) {
        each_block([date](Block& block) { block.date = date; });
    }
}

} // namespace troupe::detail
