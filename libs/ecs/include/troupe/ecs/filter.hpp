#pragma once

#include <troupe/ecs/type.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace troupe {

// The terms of `World::query<...>`. A plain `T` or `const T` must be present and is passed to the
// callback, unless it is a tag. Of a relationship, these ask about any target, and pass the first
// link's value. `DynamicQuery::related_to` asks about one target.

/// Must be present, but is not passed.
template <typename... Ts>
struct With {};

/// None may be present.
template <typename... Ts>
struct Without {};

/// At least one must be present.
template <typename... Ts>
struct AnyOf {};

/// Passed as a pointer, which is null for entities that lack it.
template <typename T>
struct Optional {};

/// All must be present, and at least one changed since this query object last ran to its end.
/// The query's own writes do not count. Keep the query, for to a new one everything has changed.
template <typename... Ts>
struct Changed {};

/// Matches disabled entities too, as does naming `Disabled` in a term other than `Without`.
struct IncludeDisabled {};

/// One condition of a query.
struct QueryTerm {
    enum class Role : std::uint8_t { required, optional, excluded, any_of, changed, disabled_too };
    enum class Use : std::uint8_t { none, read, write };

    const Type* type = nullptr;
    Role role = Role::required;
    Use use = Use::none;
    /// An `any_of` term that is an alternative to the term before it.
    bool continues = false;
};

/// The same terms, chosen at run time.
class Filter {
public:
    /// Must be present.
    Filter& with(const Type& type) { return add({&type}); }
    /// Must be present, and counts as read in the query's `Access`.
    Filter& read(const Type& type) {
        return add({&type, QueryTerm::Role::required, QueryTerm::Use::read});
    }

    /// Must be present, and every row that the query visits is marked changed.
    Filter& write(const Type& type) {
        return add({&type, QueryTerm::Role::required, QueryTerm::Use::write});
    }

    /// Must be absent.
    Filter& without(const Type& type) { return add({&type, QueryTerm::Role::excluded}); }
    /// No condition, but it counts as read in the query's `Access`.
    Filter& optional(const Type& type) {
        return add({&type, QueryTerm::Role::optional, QueryTerm::Use::read});
    }

    /// At least one must be present. An empty list adds no condition.
    Filter& any_of(std::span<const Type* const> types);

    /// With several, a change to any one is enough.
    Filter& changed(const Type& type) {
        return add({&type, QueryTerm::Role::changed, QueryTerm::Use::read});
    }

    Filter& include_disabled() { return add({nullptr, QueryTerm::Role::disabled_too}); }

    std::span<const QueryTerm> terms() const { return {terms_.data(), terms_.size()}; }

private:
    Filter& add(QueryTerm term);

    std::vector<QueryTerm> terms_;
};

} // namespace troupe
