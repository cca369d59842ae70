#include "loading/scene_plan.hpp"

#include <algorithm>

namespace troupe::detail {

ScenePlan::~ScenePlan() {
    for (const Item& item : items) {
        if (item.value != nullptr && !item.type->trivial) {
            item.type->destroy(*item.type, item.value);
        }
    }
}

void* ScenePlan::add_item_to(PlanRecord& record, const Type& type) {
    // A record's items are side by side, so those of an earlier record first move to the end.
    if (record.first_item + record.item_count != items.size()) {
        const PlanIndex old_first =
            std::exchange(record.first_item, static_cast<PlanIndex>(items.size()));
        for (PlanIndex index = old_first; index < old_first + record.item_count; ++index) {
            items.push_back(items[index]);
            items[index].value = nullptr;
        }
    }

    Item& item = items.emplace_back(Item{&type});
    ++record.item_count;

    void* value = arena_.allocate(std::max(type.size, 1U), type.alignment);
    type.construct(type, value);
    item.value = value;
    return value;
}

std::string_view ScenePlan::join(std::string_view placement, std::string_view id) {
    const std::size_t size = placement.size() + 1 + id.size();
    auto* text = static_cast<char*>(arena_.allocate(size, 1));

    placement.copy(text, placement.size());
    text[placement.size()] = '/';
    id.copy(text + placement.size() + 1, id.size());
    return {text, size};
}

} // namespace troupe::detail
