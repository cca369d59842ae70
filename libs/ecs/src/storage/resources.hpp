#pragma once

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/function_ref.hpp>

#include <vector>

namespace troupe::detail {

/// Owns the value that each `Component::resource` points to.
class Resources {
public:
    /// Has `construct` build the value, then drops the old one. If it throws, the old one stays.
    void* build(Component& component, FunctionRef<void(void*)> construct);

    void remove(Component& component) noexcept;

    /// The last built goes first, so that a resource can use those before it to the end.
    void clear() noexcept;

private:
    std::vector<Component*> built_;
};

} // namespace troupe::detail
