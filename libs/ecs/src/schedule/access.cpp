#include <troupe/ecs/system.hpp>

namespace troupe {

Access& Access::read(const Type& type) {
    entries_.push_back({&type, false});
    return *this;
}

Access& Access::write(const Type& type) {
    entries_.push_back({&type, true});
    return *this;
}

Access& Access::merge(const Access& other) {
    if (this != &other) {
        entries_.insert(entries_.end(), other.entries_.begin(), other.entries_.end());
    }
    return *this;
}

} // namespace troupe
