// Names and metadata. Both are ordinary sparse components.

#include "core.hpp"

#include <troupe/ecs/reflect.hpp>

#include <utility>

namespace troupe {

namespace detail {

/// Without a value, it erases the key.
struct MetadataEdit {
    std::string key;
    std::optional<Value> value;
};

/// Described, so that a pending entity in the value is resolved.
void describe(Reflect<MetadataEdit>& type) {
    type.field("value", &MetadataEdit::value);
}

} // namespace detail

namespace {

void edit_metadata(World& world, Entity entity, void* argument) {
    auto& [key, value] = *static_cast<detail::MetadataEdit*>(argument);
    if (!value && world.metadata(entity, key) == nullptr) {
        return;
    }

    const auto* current = world.try_get<Metadata>(entity);
    Metadata edited = current != nullptr ? *current : Metadata{};
    if (value) {
        edited.members[key] = std::move(*value);
    } else {
        edited.members.erase(key);
    }

    if (edited.members.as_object().empty()) {
        world.remove<Metadata>(entity);
    } else {
        world.set(entity, std::move(edited));
    }
}

} // namespace

std::string_view World::name(Entity entity) const {
    const auto* found = try_get<Name>(entity);
    return found != nullptr ? found->text : std::string_view();
}

void World::set_name(Entity entity, std::string text) {
    if (text.empty()) {
        remove<Name>(entity);
    } else {
        set(entity, Name{std::move(text)});
    }
}

const Value* World::metadata(Entity entity, std::string_view key) const {
    const auto* found = try_get<Metadata>(entity);
    return found != nullptr ? found->members.find(key) : nullptr;
}

void World::set_metadata(Entity entity, std::string key, Value value) {
    detail::MetadataEdit edit{std::move(key), std::move(value)};

    if (deferring() && core_->may_change(entity)) {
        core_->timeline.deferred().record_edit(entity, edit_metadata, std::move(edit));
    } else {
        edit_metadata(*this, entity, &edit);
    }
}

void World::erase_metadata(Entity entity, std::string key) {
    detail::MetadataEdit edit{std::move(key), std::nullopt};

    if (deferring() && entity) {
        core_->timeline.deferred().record_edit(entity, edit_metadata, std::move(edit));
    } else {
        edit_metadata(*this, entity, &edit);
    }
}

} // namespace troupe
