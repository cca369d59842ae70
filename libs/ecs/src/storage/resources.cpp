#include "storage/resources.hpp"

#include "storage/memory.hpp"

#include <utility>

namespace troupe::detail {

void Resources::Disposal::operator()(void* value) const noexcept {
    destroy_value(*type, value);
    deallocate(value, type->size + 1, type->alignment);
}

Resources::Built Resources::build(const Type& type, FunctionRef<void(void*)> construct) {
    void* value = allocate(type.size + 1, type.alignment);

    try {
        construct(value);
    } catch (...) {
        deallocate(value, type.size + 1, type.alignment);
        throw;
    }
    return {value, Disposal{&type}};
}

void Resources::replace(Component& component, Built value) noexcept {
    std::erase(built_, &component);
    if (value) {
        built_.push_back(&component);
    }

    const Built old(std::exchange(component.resource, value.release()), Disposal{component.type});
}

void Resources::overwrite(Component& component, Built value) noexcept {
    const Type& type = *component.type;
    if (!value || component.resource == nullptr || type.move_may_throw) {
        replace(component, std::move(value));
        return;
    }

    destroy_value(type, component.resource);
    move_value(type, component.resource, value.get());
}

void Resources::clear() noexcept {
    while (!built_.empty()) {
        replace(*built_.back(), {});
    }
}

} // namespace troupe::detail
