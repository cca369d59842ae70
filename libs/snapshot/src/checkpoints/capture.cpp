#include "checkpoints/capture.hpp"

#include <troupe/ecs/world.hpp>

#include <algorithm>

namespace troupe::detail {

namespace {

using SharedBlock = std::shared_ptr<Block>;

bool is_current(const SharedBlock& block, std::size_t size, Tick changed) {
    return block != nullptr && block->size() == size && changed <= block->date;
}

void expect_holdable(const World& world, const Type& type, bool is_resource) {
    if (can_duplicate(type)) {
        return;
    }

    const std::string start = "a checkpoint cannot hold " + std::string(type.name());
    if (!type.description().transient) {
        world.fail(start + ", which cannot be copied; describe it as transient, or give it a "
                           "serializer and a default constructor");
    }
    if (!is_resource && type.construct == nullptr) {
        world.fail(start + ", which cannot be copied and has no default value to come back with");
    }
}

Transfer transfer_of(const Type& type) {
    return can_duplicate(type) ? Transfer::copy : Transfer::keep;
}

/// An empty block with room for `count`: the spare one, if nothing else uses it.
SharedBlock fresh_block(const Type& type, std::size_t count, Tick date, SharedBlock* spare) {
    const bool reusable = spare != nullptr && spare->use_count() == 1 && &(*spare)->type() == &type;
    SharedBlock block = reusable ? std::move(*spare) : std::make_shared<Block>(type);

    block->reset(count);
    block->date = date;
    return block;
}

template <typename T>
SharedBlock copy_of(std::span<const T> elements, Tick date, SharedBlock* spare) {
    SharedBlock block = fresh_block(type_of<T>(), elements.size(), date, spare);
    block->append_copy(elements.data(), elements.size());
    return block;
}

} // namespace

Image Capture::inspect(const World& world) {
    if (world.deferring()) {
        world.fail("cannot take a checkpoint inside a query, an observer or a deferred scope");
    }

    Image live = survey(world);
    for (const Image::Table& table : live.tables) {
        for (const Image::Column& column : table.columns) {
            if (!table.entities.empty()) {
                expect_holdable(world, *column.type, false);
            }
        }
    }
    for (const Image::Set& set : live.sets) {
        expect_holdable(world, *set.type, false);
    }
    for (const Image::Resource& resource : live.resources) {
        expect_holdable(world, *resource.type, true);
    }

    live.queue = copy_queue(world);
    return live;
}

Capture::Capture(const World& world, Image live, const Capture* base,
                 std::shared_ptr<Capture> spare)
    : image_(std::move(live)), date_(detail::store_of(world).advance()) {
    if (spare.use_count() != 1 || spare->image_.origin != image_.origin) {
        spare = nullptr;
    }

    bool same_members = take_hierarchy(base, spare.get());
    for (Image::Table& table : image_.tables) {
        same_members &= take_table(table, base, spare.get());
    }
    for (Image::Set& set : image_.sets) {
        same_members &= take_set(set, base, spare.get());
    }

    take_records(same_members ? base : nullptr, spare.get());
    take_resources();
}

bool Capture::take_table(Image::Table& table, const Capture* base, Capture* spare) {
    const auto part_in = [&](auto* capture) {
        const bool has = capture != nullptr && table.id < capture->tables_.size() &&
                         capture->tables_[table.id].values.size() == table.columns.size();
        return has ? &capture->tables_[table.id] : nullptr;
    };
    const Part* earlier = part_in(base);
    Part* unused = part_in(spare);

    tables_.resize(std::max<std::size_t>(tables_.size(), table.id + 1));
    Part& part = tables_[table.id];
    const std::size_t rows = table.entities.size();

    const bool shared = earlier != nullptr && is_current(earlier->members, rows, table.changed);
    part.members = shared ? earlier->members
                          : copy_of(table.entities, date_, unused ? &unused->members : nullptr);
    table.entities = part.members->as<std::uint32_t>();

    part.values.resize(table.columns.size());
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        Image::Column& column = table.columns[i];
        SharedBlock& block = part.values[i];
        column.transfer = transfer_of(*column.type);

        if (shared && is_current(earlier->values[i], rows, column.changed)) {
            block = earlier->values[i];
        } else if (column.transfer == Transfer::copy) {
            block = fresh_block(*column.type, rows, date_, unused ? &unused->values[i] : nullptr);
            block->append_copy(column.values, rows);
        }
        column.values = block != nullptr ? block->data() : nullptr;
    }
    return shared;
}

bool Capture::take_set(Image::Set& set, const Capture* base, Capture* spare) {
    const auto earlier = base != nullptr ? base->find_set(*set.type) : std::nullopt;
    if (earlier && base->set_is_current(*earlier, set)) {
        sets_.push_back(base->sets_[*earlier]);
        set = base->image_.sets[*earlier];
        return true;
    }

    const auto position = spare != nullptr ? spare->find_set(*set.type) : std::nullopt;
    Part* unused = position ? &spare->sets_[*position] : nullptr;
    const bool has_links = !set.links.empty();
    set.transfer = transfer_of(*set.type);

    const SharedBlock members = copy_of(set.members, date_, unused ? &unused->members : nullptr);
    const SharedBlock values =
        fresh_block(*set.type, has_links ? set.links.size() : set.members.size(), date_,
                    unused ? unused->values.data() : nullptr);
    const auto hold = [&](void* value) {
        return set.transfer == Transfer::copy ? values->append_copy(value) : nullptr;
    };

    for (SparseSet::Entry& member : members->as<SparseSet::Entry>()) {
        member.value = has_links ? nullptr : hold(member.value);
    }
    for (Image::Link& link : set.links) {
        link.value = hold(link.value);
    }

    set.members = members->as<SparseSet::Entry>();
    sets_.push_back({members, {values}});
    return false;
}

bool Capture::take_hierarchy(const Capture* base, Capture* spare) {
    const bool shared = base != nullptr && base->hierarchy_is_current(image_);
    parents_ = shared ? base->parents_
                      : copy_of(image_.parents, date_, spare ? &spare->parents_ : nullptr);
    nodes_ = shared ? base->nodes_ : copy_of(image_.nodes, date_, spare ? &spare->nodes_ : nullptr);

    image_.parents = parents_->as<std::uint32_t>();
    image_.nodes = nodes_->as<Hierarchy::Node>();
    return shared;
}

void Capture::take_records(const Capture* base, Capture* spare) {
    records_ = base != nullptr && base->records_are_current(image_)
                   ? base->records_
                   : copy_of(image_.records, date_, spare ? &spare->records_ : nullptr);
    image_.records = records_->as<Record>();
}

void Capture::take_resources() {
    std::erase_if(image_.resources,
                  [](const Image::Resource& resource) { return !can_duplicate(*resource.type); });

    for (Image::Resource& resource : image_.resources) {
        resources_.push_back(fresh_block(*resource.type, 1, date_, nullptr));
        resource.value = resources_.back()->append_copy(resource.value);
    }
}

std::optional<std::size_t> Capture::find_set(const Type& type) const {
    const auto found = std::ranges::find(image_.sets, &type, &Image::Set::type);
    return found != image_.sets.end() ? std::optional(found - image_.sets.begin()) : std::nullopt;
}

bool Capture::set_is_current(std::size_t position, const Image::Set& live) const {
    return is_current(sets_[position].members, live.members.size(), live.changed) &&
           image_.sets[position].links.size() == live.links.size();
}

bool Capture::hierarchy_is_current(const Image& live) const {
    return live.hierarchy_changed <= parents_->date;
}

/// Given that no table, set or link has gained or lost a member, only a handle that was taken and
/// given back can have changed a record. It would have been the next free one.
bool Capture::records_are_current(const Image& live) const {
    const std::uint32_t next = live.ledger.free;

    return live.ledger == image_.ledger &&
           (next == EntityIndex::end_of_free ||
            live.records[next].generation() == image_.records[next].generation());
}

void Capture::each_block(FunctionRef<void(Block&)> visit) const {
    const auto visit_all = [&](std::span<const SharedBlock> blocks) {
        for (const SharedBlock& block : blocks) {
            if (block != nullptr) {
                visit(*block);
            }
        }
    };

    for (const std::vector<Part>* parts : {&tables_, &sets_}) {
        for (const Part& part : *parts) {
            visit_all({&part.members, 1});
            visit_all(part.values);
        }
    }
    visit_all(resources_);
    visit(*records_);
    visit(*parents_);
    visit(*nodes_);
}

void Capture::skip_current(Image& wanted, const Image& live) const {
    std::vector<const Image::Table*> live_tables(tables_.size());
    for (const Image::Table& table : live.tables) {
        if (table.id < live_tables.size()) {
            live_tables[table.id] = &table;
        }
    }

    wanted.skip_hierarchy = hierarchy_is_current(live);
    wanted.skip_records = wanted.skip_hierarchy && records_are_current(live);

    for (Image::Table& table : wanted.tables) {
        const Image::Table* now = live_tables[table.id];
        const Part& part = tables_[table.id];

        table.skip_entities =
            now != nullptr && is_current(part.members, now->entities.size(), now->changed);
        wanted.skip_records &= table.skip_entities;

        for (std::size_t i = 0; table.skip_entities && i < table.columns.size(); ++i) {
            if (part.values[i] == nullptr || now->columns[i].changed <= part.values[i]->date) {
                table.columns[i].transfer = Transfer::skip;
            }
        }
    }

    for (std::size_t i = 0; i < wanted.sets.size(); ++i) {
        const auto now = std::ranges::find(live.sets, wanted.sets[i].type, &Image::Set::type);
        if (now != live.sets.end() && set_is_current(i, *now)) {
            wanted.sets[i].transfer = Transfer::skip;
        } else {
            wanted.skip_records = false;
        }
    }
}

} // namespace troupe::detail
