#include "checkpoints/capture.hpp"
#include "formats/document.hpp"
#include "saves/records.hpp"
#include "values/canonical.hpp"
#include "values/data.hpp"

#include <troupe/ecs/builtins.hpp>
#include <troupe/ecs/error.hpp>
#include <troupe/snapshot/delta.hpp>
#include <troupe/snapshot/state_hash.hpp>

#include <algorithm>

namespace troupe {

namespace detail {

namespace {

using Holding = Census::Holding;

class DeltaMaker {
public:
    DeltaMaker(const Image& from, const Image& to) : before_(from), after_(to) {}

    void add_to_header(Value& header) {
        const Difference resources = compare(before_.resources(), after_.resources());
        header["resources"] = components_to_data(resources.changed, SaveFormat::binary);
        header["removed"] = resources.removed;

        std::vector<Entity> destroyed;
        for (std::uint32_t index = 0; index < before_.image().records.size(); ++index) {
            if (const Entity entity = before_.at(index); entity && !after_.alive(entity)) {
                destroyed.push_back(entity);
            }
        }
        header["destroyed"] = list_of(destroyed);
    }

    /// Null if nothing about it changed.
    Value record_of(Entity entity) {
        const bool is_new = !before_.alive(entity);
        Difference difference = compare(is_new ? Census::Holdings() : before_.holdings(entity),
                                        after_.holdings(entity));
        const std::vector<Entity> appended = appended_children(entity, is_new);

        if (!is_new && before_.parent(entity) && !after_.parent(entity)) {
            difference.removed.emplace_back(type_of<ChildOf>().name());
        }

        const bool takes_away = !difference.removed.empty() || !difference.unlinked.is_null();
        if (!is_new && !takes_away && appended.empty() && difference.changed.saved.empty()) {
            return {};
        }

        Value record = entity_record(entity, difference.changed, appended, SaveFormat::binary);
        if (takes_away) {
            record["removed"] = std::move(difference.removed);
            record["unlinked"] = std::move(difference.unlinked);
        }
        return record;
    }

private:
    struct Difference {
        Census::Holdings changed;
        Value::Array removed;
        Value unlinked;
    };

    static auto key_of(const Holding& holding) {
        return std::pair(holding.type->name(), holding.target);
    }

    Difference compare(Census::Holdings before, const Census::Holdings& after) {
        Difference difference;
        std::ranges::sort(before.saved, {}, key_of);
        std::vector<bool> kept(before.saved.size());

        for (const Holding& now : after.saved) {
            const auto old = std::ranges::lower_bound(before.saved, key_of(now), {}, key_of);
            const bool had = old != before.saved.end() && key_of(*old) == key_of(now);

            if (had) {
                kept[old - before.saved.begin()] = true;
            }
            if (!had || !is_same(*old, now)) {
                difference.changed.saved.push_back(now);
            }
        }

        for (std::size_t i = 0; i < kept.size(); ++i) {
            const Holding& old = before.saved[i];
            if (!kept[i] && !old.target) {
                difference.removed.emplace_back(old.type->name());
            } else if (!kept[i]) {
                Value& targets = difference.unlinked[old.type->name()];
                targets = targets.is_null() ? Value::Array() : std::move(targets);
                targets.as_array().emplace_back(old.target);
            }
        }
        return difference;
    }

    bool is_same(const Holding& old, const Holding& now) {
        return old.value == now.value ||
               old_bytes_.of(*old.type, old.value) == new_bytes_.of(*now.type, now.value);
    }

    /// The fewest children that must be made the last, in turn, to give the new order: those after
    /// the longest start of the list that was already there in that order.
    std::vector<Entity> appended_children(Entity parent, bool is_new) const {
        std::vector<Entity> children = after_.children(parent);
        auto kept_end = children.begin();

        for (const Entity old : is_new ? std::vector<Entity>() : before_.children(parent)) {
            kept_end += kept_end != children.end() && *kept_end == old ? 1 : 0;
        }
        children.erase(children.begin(), kept_end);
        return children;
    }

    Census before_;
    Census after_;
    CanonicalBytes old_bytes_;
    CanonicalBytes new_bytes_;
};

} // namespace

} // namespace detail

std::string make_delta(const Checkpoint& from, const Checkpoint& to) {
    using detail::Capture;
    if (to.empty()) {
        throw Error("cannot make a delta that leads to an empty checkpoint");
    }

    const detail::Image nothing;
    const detail::Image& image = Capture::of(to)->image();
    detail::DeltaMaker maker(from.empty() ? nothing : Capture::of(from)->image(), image);

    Value header =
        Value::Object{{"holds", detail::holds_delta},
                      {"from", from.empty() ? Value() : detail::unsigned_to_data(state_hash(from))},
                      {"to", detail::unsigned_to_data(state_hash(to))},
                      {"frame", to.frame()}};
    maker.add_to_header(header);

    const auto writer = detail::write_binary(header);
    for (const detail::Image::Table& table : image.tables) {
        for (const std::uint32_t index : table.entities) {
            const Value record = maker.record_of({index, image.records[index].generation()});
            if (!record.is_null()) {
                writer->add_record(record);
            }
        }
    }
    return writer->finish();
}

} // namespace troupe
