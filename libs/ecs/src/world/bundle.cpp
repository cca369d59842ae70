#include <troupe/ecs/item.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

namespace {

/// Another shared library's Type for the same C++ type has another address.
bool same_type(const Type& left, const Type& right) {
    return &left == &right || (left.module != right.module && left.name() == right.name());
}

} // namespace

void* Bundle::set_item(const Item& item) {
    return set_boxed(item.value != nullptr ? Boxed::moved_from(*item.type, item.value)
                                           : Boxed(*item.type),
                     item.target);
}

void* Bundle::set_boxed(Boxed value, Entity target) {
    const Type& type = *value.type();
    const auto replaced = std::find_if(entries_.begin(), entries_.end(), [&](const Entry& entry) {
        return same_type(*entry.value.type(), type) &&
               (entry.target == target || type.description().exclusive);
    });

    Entry& entry = replaced != entries_.end() ? *replaced : entries_.emplace_back();
    entry = {std::move(value), target};
    return entry.value.get();
}

void* Bundle::find(const Type& type, Entity target) {
    for (Entry& entry : entries_) {
        if (same_type(*entry.value.type(), type) && entry.target == target) {
            return entry.value.get();
        }
    }
    return nullptr;
}

std::vector<Item> Bundle::items() {
    std::vector<Item> all;
    all.reserve(entries_.size());
    for (Entry& entry : entries_) {
        all.push_back({entry.value.type(), entry.value.get(), entry.target});
    }
    return all;
}

} // namespace troupe
