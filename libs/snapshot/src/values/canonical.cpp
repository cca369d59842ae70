#include "values/canonical.hpp"

#include <troupe/ecs/error.hpp>
#include <troupe/ecs/reflection.hpp>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <stdexcept>

namespace troupe::detail {

static_assert(std::endian::native == std::endian::little, "hashes and saves are little-endian");

std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed) {
    return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

std::string_view CanonicalBytes::of(const Type& type, const void* object) {
    bytes_.clear();
    try {
        append(type, object);
    } catch (const std::runtime_error& error) {
        throw Error("cannot hash " + std::string(type.name()) + ": " + error.what());
    }
    return bytes_;
}

bool CanonicalBytes::is_dense(const Type& type) {
    if (const auto found = dense_.find(&type); found != dense_.end()) {
        return found->second;
    }

    const Description& description = type.description();
    bool dense = type.trivial && !description.serializer && description.container == nullptr;

    if (dense && description.kind == TypeKind::array) {
        dense = is_dense(*description.element);
    } else if (dense && description.kind == TypeKind::structure) {
        std::size_t end = 0;
        for (const Field& field : description.fields) {
            dense = dense && field.offset == end && is_dense(*field.type);
            end += field.type->size;
        }
        dense = dense && end == type.size;
    }
    return dense_[&type] = dense;
}

void CanonicalBytes::append(const Type& type, const void* object) {
    const Description& description = type.description();

    if (description.serializer) {
        append(description.serializer.save(object));
    } else if (description.kind == TypeKind::string) {
        append_text(*static_cast<const std::string*>(object));
    } else if (description.kind == TypeKind::value) {
        append(*static_cast<const Value*>(object));
    } else if (description.kind == TypeKind::structure) {
        for (const Field& field : description.fields) {
            append(*field.type, field.in(object));
        }
    } else if (description.element == nullptr) {
        bytes_.append(static_cast<const char*>(object), type.size);
    } else {
        if (description.container != nullptr) {
            append_number<std::uint64_t>(description.container->size(object));
        }

        each_element(description, object, [&](std::string_view key, const void* element) {
            if (description.kind == TypeKind::map) {
                append_text(key);
            }
            append(*description.element, element);
        });
    }
}

void CanonicalBytes::append(const Value& value) {
    append_number(value.kind());

    switch (value.kind()) {
    case Value::Kind::null:
        return;
    case Value::Kind::boolean:
        return append_number(value.as_boolean());
    case Value::Kind::integer:
        return append_number(value.as_integer());
    case Value::Kind::real:
        return append_number(value.as_real());
    case Value::Kind::string:
        return append_text(value.as_string());
    case Value::Kind::entity:
        return append_number(value.as_entity().bits());
    case Value::Kind::array:
        append_number<std::uint64_t>(value.as_array().size());
        for (const Value& element : value.as_array()) {
            append(element);
        }
        return;
    case Value::Kind::object:
        break;
    }

    // Equal objects may list their members in any order, so their hashes are summed.
    std::uint64_t sum = 0;
    for (const auto& [key, member] : value.as_object()) {
        const std::size_t start = bytes_.size();
        append_text(key);
        append(member);

        sum += hash_bytes(std::string_view(bytes_).substr(start));
        bytes_.resize(start);
    }
    append_number(sum);
}

void CanonicalBytes::append_text(std::string_view text) {
    append_number<std::uint64_t>(text.size());
    bytes_ += text;
}

} // namespace troupe::detail
