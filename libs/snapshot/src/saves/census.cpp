#include "saves/census.hpp"

#include <algorithm>
#include <tuple>

namespace troupe::detail {

namespace {

void sort_by_name(std::vector<Census::Holding>& holdings) {
    std::ranges::sort(holdings, {}, [](const Census::Holding& one) {
        return std::tuple(one.type->name(), one.order);
    });
}

} // namespace

FreeSlots::FreeSlots(const Image& image) {
    const std::span<const Record> records = image.records;
    std::vector<bool> listed(records.size());

    for (std::uint32_t index = image.ledger.free; index != EntityIndex::end_of_free;
         index = records[index].row()) {
        handles.emplace_back(index, records[index].generation());
        listed[index] = true;
    }

    const bool has_others = image.ledger.promised != 0 || image.ledger.retired != 0;
    for (std::uint32_t index = 0; has_others && index < records.size(); ++index) {
        if (records[index].table() != nowhere || listed[index]) {
            continue;
        }

        if (records[index].generation() == Entity::max_generation) {
            retired.push_back(index);
        } else {
            handles.emplace_back(index, records[index].generation() + 1);
        }
    }
}

Census::Census(const Image& image) : image_(image) {
    for (const Image::Table& table : image.tables) {
        tables_.resize(std::max<std::size_t>(tables_.size(), table.id + 1));
        tables_[table.id] = &table;
    }

    first_outside_.assign(image.sets.empty() ? 0 : image.records.size(), no_index);
    for (const Image::Set& set : image.sets) {
        for (std::uint32_t order = 0; order < set.links.size(); ++order) {
            const Image::Link& link = set.links[order];
            add_outside(link.source, {set.type, link.value, at(link.target), order});
        }
        for (std::size_t i = 0; set.links.empty() && i < set.members.size(); ++i) {
            add_outside(set.members[i].index, {set.type, set.members[i].value});
        }
    }
}

void Census::add_outside(std::uint32_t index, Holding holding) {
    outside_.push_back({holding, first_outside_[index]});
    first_outside_[index] = static_cast<std::uint32_t>(outside_.size() - 1);
}

Entity Census::at(std::uint32_t index) const {
    const bool used = index < image_.records.size() && image_.records[index].table() != nowhere;
    return used ? Entity(index, image_.records[index].generation()) : Entity();
}

Entity Census::parent(Entity entity) const {
    return entity.index() < image_.parents.size() ? at(image_.parents[entity.index()]) : Entity();
}

std::vector<Entity> Census::children(Entity entity) const {
    std::vector<Entity> found;
    if (entity.index() >= image_.nodes.size()) {
        return found;
    }

    for (std::uint32_t child = image_.nodes[entity.index()].first_child; child != no_index;
         child = image_.nodes[child].next_sibling) {
        found.push_back(at(child));
    }
    return found;
}

Census::Holdings Census::holdings(Entity entity) {
    const Record record = image_.records[entity.index()];
    Holdings found;

    for (const Image::Column& column : tables_[record.table()]->columns) {
        // A checkpoint has no values of what is transient and cannot be copied.
        const std::size_t stride = column.values != nullptr ? column.type->size : 0;
        include(found,
                {column.type, static_cast<std::byte*>(column.values) + record.row() * stride});
    }

    for (std::uint32_t next = outside_.empty() ? no_index : first_outside_[entity.index()];
         next != no_index; next = outside_[next].next) {
        include(found, outside_[next].holding);
    }

    sort_by_name(found.saved);
    return found;
}

Census::Holdings Census::resources() {
    Holdings found;
    for (const Image::Resource& resource : image_.resources) {
        include(found, {resource.type, resource.value});
    }

    sort_by_name(found.saved);
    return found;
}

void Census::include(Holdings& holdings, const Holding& holding) {
    if (holding.type == &type_of<Leftovers>()) {
        holdings.unknown = static_cast<const Leftovers*>(holding.value);
    } else if (types_.includes(*holding.type)) {
        holdings.saved.push_back(holding);
    }
}

} // namespace troupe::detail
