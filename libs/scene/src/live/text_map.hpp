#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe::detail {

/// Lets a container of strings be searched with a view, without making a string of it.
struct TransparentTextHash {
    using is_transparent = void;

    std::size_t operator()(std::string_view text) const {
        return std::hash<std::string_view>{}(text);
    }
};

template <class T>
using TextMap = std::unordered_map<std::string, T, TransparentTextHash, std::equal_to<>>;

} // namespace troupe::detail
