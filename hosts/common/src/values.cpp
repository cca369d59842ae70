#include <host/values.hpp>

#include <algorithm>
#include <stdexcept>

namespace troupe::host {

TroupeValue member_of(const TroupeValue& map, std::string_view key) {
    for (std::size_t pair = 0; map.kind == troupe_map && pair < map.size; ++pair) {
        const TroupeValue& name = map.items[2 * pair];
        if (name.kind == troupe_string && text_of(name) == key) {
            return map.items[2 * pair + 1];
        }
    }
    return {};
}

std::span<TroupeValue> Arena::items(std::size_t count, std::size_t depth) {
    if (depth >= troupe_max_value_depth) {
        throw std::length_error("a value is nested more than 64 deep, or contains itself");
    }
    if (count > troupe_max_value_items - items_) {
        throw std::length_error("one call takes at most 1048576 values");
    }

    items_ += count;
    return {static_cast<TroupeValue*>(take(count * sizeof(TroupeValue))), count};
}

std::span<char> Arena::bytes(std::size_t count) {
    if (count > troupe_max_value_bytes - bytes_) {
        throw std::length_error("one call takes at most 64 MiB of text");
    }

    bytes_ += count;
    return {static_cast<char*>(take(count)), count};
}

TroupeValue Arena::copy_text(std::string_view text) {
    const std::span<char> room = bytes(text.size());
    std::ranges::copy(text, room.begin());
    return text_value({room.data(), room.size()});
}

TroupeValue Arena::copy(const TroupeValue& value, std::size_t depth) {
    if (value.kind == troupe_string) {
        return copy_text(text_of(value));
    }
    if (value.kind != troupe_list && value.kind != troupe_map && value.kind != troupe_path) {
        return value;
    }

    const std::span<TroupeValue> copies = items(items_of(value).size(), depth);
    std::ranges::transform(items_of(value), copies.begin(),
                           [&](const TroupeValue& item) { return copy(item, depth + 1); });
    return items_value(static_cast<TroupeKind>(value.kind), copies);
}

void* Arena::take(std::size_t size) {
    constexpr std::size_t least_block = 16384;
    constexpr std::size_t alignment = alignof(TroupeValue);

    size = (size + alignment - 1) / alignment * alignment;
    if (size > room_.size()) {
        const std::size_t block = std::max(size, least_block);
        room_ = {blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(block)).get(),
                 block};
    }

    std::byte* taken = room_.data();
    room_ = room_.subspan(size);
    return taken;
}

} // namespace troupe::host
