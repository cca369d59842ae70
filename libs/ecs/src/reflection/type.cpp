#include "errors.hpp"
#include "storage/memory.hpp"

#include <troupe/ecs/description.hpp>
#include <troupe/ecs/reflect.hpp>

#include <algorithm>
#include <utility>

namespace troupe {

std::string_view Type::name() const {
    const std::string& described = description().name;
    return described.empty() ? spelling : described;
}

const Field* Description::field(std::string_view field_name) const {
    const auto found = std::find_if(fields.begin(), fields.end(),
                                    [&](const Field& one) { return one.name == field_name; });
    return found != fields.end() ? &*found : nullptr;
}

void detail::copy_shape(const Description& from, Description& to) {
    to.kind = from.kind;
    to.fields = from.fields;
    to.enumerators = from.enumerators;
    to.element = from.element;
    to.length = from.length;
    to.container = from.container;
}

template <typename Build>
Boxed Boxed::build(const Type& type, Build construct) {
    void* value = detail::allocate(type.size + 1, type.alignment);
    try {
        construct(value);
    } catch (...) {
        detail::deallocate(value, type.size + 1, type.alignment);
        throw;
    }

    Boxed built;
    built.type_ = &type;
    built.value_ = value;
    return built;
}

Boxed::Boxed(const Type& type) {
    if (!detail::has_default(type)) {
        throw Error(detail::name_of(type) + " has no default value");
    }
    *this = build(type, [&](void* place) { detail::default_value(type, place); });
}

Boxed Boxed::copy_of(const Type& type, const void* from) {
    if (!detail::can_copy(type)) {
        throw Error(detail::name_of(type) + " cannot be copied");
    }
    return build(type, [&](void* place) { detail::copy_value(type, place, from); });
}

Boxed Boxed::moved_from(const Type& type, void* from) {
    if (!detail::can_move(type)) {
        throw Error(detail::name_of(type) + " cannot be moved");
    }
    return build(type, [&](void* place) { detail::move_value(type, place, from); });
}

Boxed::Boxed(const Boxed& other) : Boxed(other ? copy_of(*other.type_, other.value_) : Boxed()) {}

Boxed::Boxed(Boxed&& other) noexcept
    : type_(std::exchange(other.type_, nullptr)), value_(std::exchange(other.value_, nullptr)) {}

Boxed& Boxed::operator=(Boxed other) noexcept {
    std::swap(type_, other.type_);
    std::swap(value_, other.value_);
    return *this;
}

Boxed::~Boxed() {
    if (value_ != nullptr) {
        detail::destroy_value(*type_, value_);
        detail::deallocate(value_, type_->size + 1, type_->alignment);
    }
}

} // namespace troupe
