#pragma once

#include <troupe/ecs/type.hpp>

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>

namespace troupe::detail {

/// Gives a value as bytes that depend only on what its description reaches: its numbers, in the
/// order of its fields, with a length ahead of whatever can vary in length.
class CanonicalBytes {
public:
    /// Valid until the next call, and while the value is.
    std::string_view of(const Type& type, const void* object);

    /// Whether a value's own memory is already that, as it is for a struct of floats.
    bool is_dense(const Type& type);

private:
    void append(const Type& type, const void* object);
    void append(const Value& value);
    void append_text(std::string_view text);

    template <typename T>
    void append_number(T number) {
        bytes_.append(reinterpret_cast<const char*>(&number), sizeof number);
    }

    std::string bytes_;
    std::unordered_map<const Type*, bool> dense_;
};

/// XXH3, 64 bits.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

} // namespace troupe::detail
