#pragma once

#include <troupe/ecs/detail/component.hpp>
#include <troupe/ecs/function_ref.hpp>

#include <memory>
#include <span>
#include <vector>

namespace troupe::detail {

/// Owns the value that each `Component::resource` points to.
class Resources {
public:
    struct Disposal {
        void operator()(void* value) const noexcept;

        const Type* type;
    };

    /// A value that no component has been given yet.
    using Built = std::unique_ptr<void, Disposal>;

    static Built build(const Type& type, FunctionRef<void(void*)> construct);

    /// After this, adding `count` resources cannot fail.
    void reserve(std::size_t count) { built_.reserve(built_.size() + count); }

    /// Drops the old value, if there is one. A null value leaves none.
    void replace(Component& component, Built value) noexcept;

    /// The same, but references to the old value lead to the new, unless moving it may throw.
    void overwrite(Component& component, Built value) noexcept;

    /// Oldest first.
    std::span<Component* const> all() const { return built_; }

    /// The last built goes first, so that a resource can use those before it to the end.
    void clear() noexcept;

private:
    std::vector<Component*> built_;
};

} // namespace troupe::detail
