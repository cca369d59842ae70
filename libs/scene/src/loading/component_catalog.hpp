#pragma once

#include <troupe/ecs.hpp>
#include <troupe/space/transform.hpp>

#include <array>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace troupe::detail {

/// Whether files, dumps and scripts may name it. Internal types are out, and so are the core's
/// own, whose names start with "troupe.": an entity's keys stand for those.
bool is_authorable(const Type& type);

/// The world's authorable components, sorted by name.
std::vector<const Type*> authorable_types(const World& world);

/// A hint for a name that is none of them.
std::string suggest_component(const World& world, std::string_view name);

/// The components that arrive with this one, directly or not.
std::vector<const Type*> all_required_by(const World& world, const Type& type);

/// How a string with that hint starts, such as "asset://"; empty if it is no URI.
std::string_view scheme_of(FieldHint hint);

/// The transform of a domain other than `TransformDomain::none`.
const Type& transform_type(TransformDomain domain);

/// `TransformDomain::none` unless the type is a transform.
TransformDomain domain_of_type(const Type& type);

/// Remembers the answers to the look-up that a load makes once for every component.
class ComponentCatalog {
public:
    struct Entry {
        std::string_view name;
        const Type* type = nullptr;
        TransformDomain domain = TransformDomain::none;

        /// The domain of a transform that it requires, directly or not.
        TransformDomain required_domain = TransformDomain::none;
    };

    /// Null unless an authorable component has that name.
    const Entry* find(const World& world, std::string_view name) {
        const std::size_t first = name.empty() ? 0 : static_cast<unsigned char>(name.front());
        const Entry*& recent = recent_[(first + (7 * name.size())) % recent_.size()];
        if (recent == nullptr || recent->name != name) {
            recent = look_up(world, name);
        }
        return recent;
    }

private:
    const Entry* look_up(const World& world, std::string_view name);

    /// A scene names the same few over and over, and this spares hashing each name whole.
    std::array<const Entry*, 64> recent_ = {};
    std::unordered_map<std::string_view, Entry> entries_;
};

} // namespace troupe::detail
