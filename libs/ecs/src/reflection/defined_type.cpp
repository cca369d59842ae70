#include "reflection/defined_type.hpp"

#include "errors.hpp"
#include "storage/memory.hpp"

#include <troupe/ecs/reflection.hpp>

#include <algorithm>
#include <cstring>
#include <utility>

namespace troupe::detail {

namespace {

void* offset_by(const void* object, std::size_t offset) {
    return static_cast<std::byte*>(const_cast<void*>(object)) + offset;
}

} // namespace

DefinedType::DefinedType() : Type{} {
    alignment = 1;
    trivial = true;
}

DefinedType::DefinedType(TypeDefinition definition) : DefinedType() {
    if (definition.name.empty()) {
        throw Error("a component that is defined at run time needs a name");
    }

    try {
        if (definition.like != nullptr && !definition.fields.empty()) {
            throw Error("it cannot both have fields and be like another type");
        }

        description_.kind = TypeKind::structure;
        for (FieldDefinition& field : definition.fields) {
            add_field(std::move(field));
        }

        if (definition.like != nullptr) {
            copy_shape(definition.like->description(), description_);
            Part& whole = add_part(*definition.like);
            if (!definition.initial.is_null()) {
                whole.initial = Boxed(*whole.type);
                assign(*whole.type, whole.initial.get(), definition.initial);
            }
        }
    } catch (const Error& error) {
        throw Error("cannot define " + definition.name + ": " + error.what());
    }

    description_.serializer = std::move(definition.serializer);
    if (!description_.serializer && !definition.transient && definition.like != nullptr) {
        description_.serializer = definition.like->description().serializer;
    }

    description_.name = std::move(definition.name);
    description_.help = std::move(definition.help);
    description_.requirements = std::move(definition.requirements);
    description_.transient = definition.transient;
    description_.unique = definition.unique;
    description_.exclusive = definition.exclusive;
    description_.cascade = definition.cascade;

    const bool pinned = move_may_throw && definition.storage == Storage::table;
    storage = pinned ? Storage::sparse : definition.storage;
    tracking = definition.tracking;
    finish();
}

DefinedType::DefinedType(std::vector<std::string> enumerators) : DefinedType() {
    if (enumerators.empty()) {
        throw Error("an enumeration needs at least one value");
    }

    description_.kind = TypeKind::enumeration;
    for (std::string& enumerator : enumerators) {
        const auto number = static_cast<std::int64_t>(description_.enumerators.size());
        description_.enumerators.push_back({std::move(enumerator), number});
    }

    add_part(type_of<std::int32_t>());
    finish();
}

DefinedType::DefinedType(const Type& element, std::size_t length) : DefinedType() {
    if (length == 0 || element.size == 0) {
        throw Error("an array needs at least one element, of a type that is not a tag");
    }

    description_.kind = TypeKind::array;
    description_.element = &element;
    description_.length = length;

    for (std::size_t i = 0; i < length; ++i) {
        add_part(element);
    }
    finish();
}

DefinedType::Part& DefinedType::add_part(const Type& type) {
    const std::size_t offset = align_up(size, type.alignment);
    if (offset + type.size > max_size) {
        throw Error("a type that is defined at run time takes at most 1 MiB");
    }
    if (!has_default(type) || !can_move(type)) {
        throw Error(name_of(type) + " has no default value, or cannot be moved");
    }

    size = static_cast<std::uint32_t>(offset + type.size);
    alignment = std::max(alignment, type.alignment);
    trivial = trivial && type.trivial;
    move_may_throw = move_may_throw || type.move_may_throw;

    parts_.push_back({&type, offset, {}});
    return parts_.back();
}

void DefinedType::add_field(FieldDefinition field) {
    if (field.name.empty() || field.type == nullptr) {
        throw Error("every field needs a name and a type");
    }
    if (description_.field(field.name) != nullptr) {
        throw Error("it has two fields named " + field.name);
    }

    Part& part = add_part(*field.type);
    Field described{std::move(field.options), std::move(field.name), field.type, 0, {}};

    if (!field.initial.is_null()) {
        part.initial = Boxed(*field.type);
        assign(described, part.initial.get(), field.initial);
    }

    described.offset = part.offset;
    description_.fields.push_back(std::move(described));
}

void DefinedType::finish() {
    size = static_cast<std::uint32_t>(align_up(size, alignment));
    spelling = description_.name.empty() ? std::string_view("a defined type") : description_.name;
    hash = hash_text(spelling);

    describe = [](const Type& type) -> const Description& { return self(type).description_; };

    construct = [](const Type& type, void* place) {
        self(type).build(place, [](const Part& part, void* at) {
            if (part.initial) {
                copy_value(*part.type, at, part.initial.get());
            } else {
                default_value(*part.type, at);
            }
        });
    };

    move = [](const Type& type, void* place, void* from) {
        self(type).build(place, [from](const Part& part, void* at) {
            move_value(*part.type, at, offset_by(from, part.offset));
        });
    };

    destroy = [](const Type& type, void* value) {
        self(type).destroy_parts(value, self(type).parts_.size());
    };

    for (const Part& part : parts_) {
        if (!can_copy(*part.type) && part.initial) {
            throw Error(name_of(*part.type) + " cannot be copied, so it cannot be given a default");
        }
    }
    if (std::all_of(parts_.begin(), parts_.end(),
                    [](const Part& part) { return can_copy(*part.type); })) {
        copy = [](const Type& type, void* place, const void* from) {
            self(type).build(place, [from](const Part& part, void* at) {
                copy_value(*part.type, at, offset_by(from, part.offset));
            });
        };
    }
}

template <typename BuildPart>
void DefinedType::build(void* place, BuildPart build_part) const {
    // Padding is zeroed, so that views of a column's bytes hold nothing left over.
    std::memset(place, 0, size);

    std::size_t built = 0;
    try {
        for (; built < parts_.size(); ++built) {
            build_part(parts_[built], offset_by(place, parts_[built].offset));
        }
    } catch (...) {
        destroy_parts(place, built);
        throw;
    }
}

void DefinedType::destroy_parts(void* value, std::size_t count) const noexcept {
    while (count-- > 0) {
        destroy_value(*parts_[count].type, offset_by(value, parts_[count].offset));
    }
}

const DefinedType& DefinedType::self(const Type& type) {
    return static_cast<const DefinedType&>(type);
}

} // namespace troupe::detail
