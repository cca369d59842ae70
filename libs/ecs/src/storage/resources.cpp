#include "storage/resources.hpp"

#include "storage/memory.hpp"

#include <utility>

namespace troupe::detail {

namespace {

void free_resource(const Type& type, void* value) noexcept {
    deallocate(value, type.size + 1, type.alignment);
}

} // namespace

void* Resources::build(Component& component, FunctionRef<void(void*)> construct) {
    const Type& type = *component.type;
    void* value = allocate(type.size + 1, type.alignment);

    try {
        construct(value);
    } catch (...) {
        free_resource(type, value);
        throw;
    }

    remove(component);
    component.resource = value;
    try {
        built_.push_back(&component);
    } catch (...) {
        remove(component);
        throw;
    }
    return value;
}

void Resources::remove(Component& component) noexcept {
    std::erase(built_, &component);

    if (void* value = std::exchange(component.resource, nullptr)) {
        destroy_value(*component.type, value);
        free_resource(*component.type, value);
    }
}

void Resources::clear() noexcept {
    while (!built_.empty()) {
        remove(*built_.back());
    }
}

} // namespace troupe::detail
