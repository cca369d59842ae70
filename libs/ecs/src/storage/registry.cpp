// C++ gives a type no identity that holds across shared libraries: with hidden visibility each has
// its own Type for it. Within one module the linker has merged what is the same, so there two Types
// are two types whatever they are called. Between modules, equal names are all there is to go by.

#include "storage/registry.hpp"

#include <algorithm>

namespace troupe::detail {

namespace {

bool is_named(const Type& type) {
    return !type.description().name.empty();
}

std::uint64_t name_hash(const Type& type) {
    return is_named(type) ? hash_text(type.name()) : type.hash;
}

/// Whether it belongs to one source file or function, so that no other module can mean it.
bool is_local(const Type& type) {
    constexpr std::string_view signs[] = {"{anonymous}", "(anonymous", ")::", "lambda", "unnamed"};
    return std::any_of(std::begin(signs), std::end(signs), [&](std::string_view sign) {
        return type.spelling.find(sign) != std::string_view::npos;
    });
}

bool same_layout(const Type& left, const Type& right) {
    return left.size == right.size && left.alignment == right.alignment &&
           left.storage == right.storage && left.tracking == right.tracking &&
           left.trivial == right.trivial;
}

/// So that the next `push_back` cannot fail.
template <typename T>
void make_room_for_one(std::vector<T>& list) {
    if (list.size() == list.capacity()) {
        list.reserve(2 * list.size() + 8);
    }
}

} // namespace

Component::Component(const Type& described, std::uint32_t component_id)
    : type(&described),
      id(component_id),
      storage(described.storage),
      tracked(described.tracking == Tracking::entity),
      values(described) {
    const Description& description = described.description();
    has_rules = !description.requirements.empty() || description.relative_to_parent;
    refresh_quiet();
}

Registry::DefinedTypes::~DefinedTypes() {
    // A defined type may hold default values of earlier ones.
    while (!all.empty()) {
        all.pop_back();
    }
}

const Type& Registry::adopt(std::unique_ptr<DefinedType> type) {
    return *defined_->all.emplace_back(std::move(type));
}

Component* Registry::find(std::string_view name) const {
    const auto [first, last] = introductions_.equal_range(hash_text(name));
    for (auto entry = first; entry != last; ++entry) {
        const Type& type = *entry->second.type;
        if (is_named(type) && type.name() == name) {
            return entry->second.component;
        }
    }
    return nullptr;
}

Component* Registry::find_twin(const Type& type) const {
    const Introduction* namesake = find_namesake(type);
    return namesake != nullptr && same_layout(*namesake->type, type) ? namesake->component
                                                                     : nullptr;
}

const Registry::Introduction* Registry::find_namesake(const Type& type) const {
    const auto [first, last] = introductions_.equal_range(name_hash(type));
    for (auto entry = first; entry != last; ++entry) {
        const Type& known = *entry->second.type;
        const bool compiled = known.module != nullptr && type.module != nullptr;

        if (compiled && known.name() == type.name() && is_named(known) == is_named(type) &&
            !is_local(known) && !is_local(type) &&
            !introduced_by(*entry->second.component, type.module)) {
            return &entry->second;
        }
    }
    return nullptr;
}

bool Registry::introduced_by(const Component& component, const void* module) const {
    const auto [first, last] = introductions_.equal_range(name_hash(*component.type));
    return std::any_of(first, last, [&](const auto& entry) {
        return entry.second.component == &component && entry.second.type->module == module;
    });
}

Component& Registry::add(const Type& type) {
    Component* twin = find_twin(type);
    if (store_.parallel) {
        if (twin == nullptr) {
            errors_.fail("parallel code is the first to use " + name_of(type) +
                         "; call World::declare for it, or make the query, beforehand");
        }
        return *twin;
    }

    if (twin != nullptr) {
        introduce(type, *twin);
        return *twin;
    }

    check_rules(type);
    auto component =
        std::make_unique<Component>(type, static_cast<std::uint32_t>(components_.size()));
    make_room_for_one(components_);
    make_room_for_one(outside_tables_);
    make_room_for_one(relative_to_parent_);
    introduce(type, *component);

    if (type.storage != Storage::table) {
        outside_tables_.push_back(component.get());
    }
    if (type.description().relative_to_parent) {
        relative_to_parent_.push_back(component.get());
    }
    components_.push_back(std::move(component));
    return *components_.back();
}

void Registry::check_rules(const Type& type) const {
    const Description& description = type.description();
    const std::string name = name_of(type);

    if (components_.size() == max_types) {
        errors_.fail("cannot add " + name + ": a world holds at most 65,535 types");
    }
    if (find_namesake(type) != nullptr) {
        errors_.fail("two libraries disagree on the size or storage of " + name +
                     "; rebuild both from one definition, or rename one");
    }
    if (is_named(type) && find(name) != nullptr) {
        errors_.fail("two different types are named " + name + "; rename one");
    }
    if (description.transient && description.serializer) {
        errors_.fail(name + " is transient, so it is never saved and cannot have a serializer");
    }
    if ((description.exclusive || description.cascade) && type.storage != Storage::relationship) {
        errors_.fail(name + " is exclusive or cascades, which only a relationship can");
    }
    if (type.storage == Storage::table && type.move_may_throw) {
        errors_.fail(name + " cannot have table storage, because moving it may throw");
    }
}

void Registry::introduce(const Type& type, Component& component) {
    store_.components.prepare();
    introductions_.insert({name_hash(type), {&type, &component}});
    store_.components.insert(&type, type.hash, &component);
}

} // namespace troupe::detail
