#pragma once

#include <troupe/ecs/description.hpp>

#include <unordered_map>

namespace troupe::detail {

/// Decides which components and resources go into saves, deltas and hashes.
class SavedTypes {
public:
    /// False if it is transient. Throws Error, naming it, if it is not but cannot be saved.
    bool includes(const Type& type);

private:
    std::unordered_map<const Type*, bool> known_;
};

} // namespace troupe::detail
