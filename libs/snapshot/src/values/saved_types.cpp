#include "values/saved_types.hpp"

#include <troupe/ecs/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <optional>

namespace troupe::detail {

namespace {

/// The path to some part of the type that no description reaches, such as ".items".
std::optional<std::string> opaque_part(const Type& type, std::vector<const Type*>& seen) {
    const Description& description = type.description();
    if (description.serializer || std::ranges::find(seen, &type) != seen.end()) {
        return std::nullopt;
    }
    if (description.kind == TypeKind::opaque) {
        return "";
    }

    seen.push_back(&type);
    for (const Field& field : description.fields) {
        if (const auto inside = opaque_part(*field.type, seen)) {
            return "." + field.name + *inside;
        }
    }
    return description.element != nullptr ? opaque_part(*description.element, seen) : std::nullopt;
}

void expect_saveable(const Type& type) {
    const auto refuse = [&](const std::string& reason) {
        throw Error(fmt::format("cannot save or hash {}: {}, or describe it as transient",
                                type.name(), reason));
    };

    if (type.description().name.empty()) {
        refuse(fmt::format("it has no described name; give it one in a `void describe("
                           "troupe::Reflect<{}>&)` that is declared with it, in its namespace",
                           type.spelling));
    }
    if (type.construct == nullptr || (!type.trivial && type.move == nullptr)) {
        refuse("it could not be loaded again; give it a default and a move constructor");
    }

    std::vector<const Type*> seen;
    if (const auto part = opaque_part(type, seen)) {
        refuse(fmt::format("nothing says what {}{} holds; give it fields or a serializer",
                           type.name(), *part));
    }
}

} // namespace

bool SavedTypes::includes(const Type& type) {
    if (const auto found = known_.find(&type); found != known_.end()) {
        return found->second;
    }

    const bool saved = !type.description().transient;
    if (saved) {
        expect_saveable(type);
    }
    return known_[&type] = saved;
}

} // namespace troupe::detail
