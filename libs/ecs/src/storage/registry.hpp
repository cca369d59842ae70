#pragma once

#include "errors.hpp"
#include "reflection/defined_type.hpp"

#include <troupe/ecs/detail/store.hpp>

#include <memory>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// The types that one world has met, each with its Component.
class Registry {
public:
    static constexpr std::size_t max_types = 65535;

    Registry(Store& store, const Errors& errors) : store_(store), errors_(errors) {}

    /// Finds the type, or adds it. Fails if it clashes with another or contradicts itself.
    Component& declare(const Type& type) {
        Component* known = store_.components.find(&type, type.hash);
        return known != nullptr ? *known : add(type);
    }

    /// Keeps a type that was made at run time.
    const Type& adopt(std::unique_ptr<DefinedType> type);

    /// Whoever holds this may use those types after the world has gone.
    std::shared_ptr<const void> defined_types() const { return defined_; }

    Component* find(std::string_view name) const;

    /// The same C++ type, as another executable or shared library introduced it.
    Component* find_twin(const Type& type) const;

    // Each in order of id.
    std::span<const std::unique_ptr<Component>> all() const { return components_; }
    std::span<Component* const> outside_tables() const { return outside_tables_; }
    std::span<Component* const> relative_to_parent() const { return relative_to_parent_; }

private:
    struct DefinedTypes {
        ~DefinedTypes();

        std::vector<std::unique_ptr<DefinedType>> all;
    };

    struct Introduction {
        const Type* type;
        Component* component;
    };

    Component& add(const Type& type);
    const Introduction* find_namesake(const Type& type) const;
    bool introduced_by(const Component& component, const void* module) const;
    void check_rules(const Type& type) const;
    void introduce(const Type& type, Component& component);

    Store& store_;
    const Errors& errors_;

    std::shared_ptr<DefinedTypes> defined_ = std::make_shared<DefinedTypes>();
    std::vector<std::unique_ptr<Component>> components_;
    std::vector<Component*> outside_tables_;
    std::vector<Component*> relative_to_parent_;

    /// Every Type met, by the hash of its name.
    std::unordered_multimap<std::uint64_t, Introduction> introductions_;
};

} // namespace troupe::detail
