#pragma once

// Turns the template arguments of a query into terms, and into the arguments of its callback.

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/filter.hpp>
#include <troupe/ecs/item.hpp>
#include <troupe/ecs/rows.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <tuple>
#include <type_traits>

namespace troupe::detail {

/// Fetches one callback argument for each of some rows. It comes from the term at `position`.
template <typename T, bool optional, std::size_t position>
class Argument {
public:
    static constexpr bool in_table = storage_of<std::remove_const_t<T>> == Storage::table;

    using Single = std::conditional_t<optional, T*, T&>;
    using Many = std::span<T>;

    Argument() = default;

    Argument(Component* const* components, Rows rows) : component_(components[position]) {
        if constexpr (!in_table) {
            indices_ = rows.indices().data();
        } else if constexpr (optional) {
            const Column* column = component_->column(detail::table_of(rows).id);
            values_ = column != nullptr ? static_cast<T*>(column->at(detail::first_row_of(rows)))
                                        : nullptr;
        } else {
            values_ = reinterpret_cast<T*>(component_->starts[detail::table_of(rows).id]) +
                      detail::first_row_of(rows);
        }
    }

    static void date_column(Component* const* components, TableId table, Tick now) {
        if constexpr (!std::is_const_v<T> && in_table) {
            const Component& component = *components[position];
            if (Column* column = optional ? component.column(table) : component.columns[table];
                !optional || column != nullptr) {
                column->changed = now;
            }
        }
    }

    static void prefetch(Component* const* components, TableId table) {
        if constexpr (in_table && !optional) {
            const std::byte* start = components[position]->starts[table];
            __builtin_prefetch(start);
            __builtin_prefetch(start + Table::column_alignment);
        }
    }

    Single single(std::size_t row) const {
        if constexpr (optional) {
            return address(row);
        } else {
            return *address(row);
        }
    }

    /// Of a component with no columns, the rows are one at a time.
    Many many(std::size_t size) const {
        T* values = address(0);
        return {values, optional && values == nullptr ? 0 : size};
    }

private:
    T* address(std::size_t row) const {
        if constexpr (!in_table) {
            return static_cast<T*>(component_->members.find(indices_[row]));
        } else if constexpr (optional) {
            return values_ != nullptr ? values_ + row : nullptr;
        } else {
            return values_ + row;
        }
    }

    const Component* component_ = nullptr;
    const std::uint32_t* indices_ = nullptr;
    T* values_ = nullptr;
};

template <typename... Ts>
struct Pack {};

template <typename T>
inline constexpr QueryTerm::Use use_of =
    std::is_const_v<T> ? QueryTerm::Use::read : QueryTerm::Use::write;

template <QueryTerm::Role role, QueryTerm::Use use, typename... Ts>
struct Condition {
    static constexpr std::array<QueryTerm, sizeof...(Ts)> terms = {
        QueryTerm{&type_of<Ts>(), role, use}...};

    template <std::size_t position, typename... Before>
    using Arguments = Pack<Before...>;
};

template <typename T, bool optional>
struct Passed {
    static constexpr std::array<QueryTerm, 1> terms = {
        QueryTerm{&type_of<T>(), optional ? QueryTerm::Role::optional : QueryTerm::Role::required,
                  use_of<T>}};

    template <std::size_t position, typename... Before>
    using Arguments = Pack<Before..., Argument<T, optional, position>>;
};

template <typename T>
struct TermTraits
    : std::conditional_t<is_tag<std::remove_const_t<T>>,
                         Condition<QueryTerm::Role::required, QueryTerm::Use::none, T>,
                         Passed<T, false>> {};

template <typename T>
struct TermTraits<Optional<T>> : Passed<T, true> {
    static_assert(!is_tag<std::remove_const_t<T>>, "a tag has no value: ask the world or the rows");
};

// These are terms elsewhere. Here they would be components that no entity has.

template <typename T>
struct TermTraits<T&> : TermTraits<T> {
    static_assert(never<T>, "a term is T or const T: only the callback takes a reference");
};

template <typename T>
struct TermTraits<T*> : Passed<T, true> {
    static_assert(never<T>, "a component that may be absent is troupe::Optional<T>");
};

template <typename T>
    requires std::is_same_v<std::remove_const_t<T>, Entity>
struct TermTraits<T> : Condition<QueryTerm::Role::required, QueryTerm::Use::none> {
    static_assert(never<T>, "Entity is not a term: any callback may take one first");
};

template <typename T>
    requires is_link<std::remove_const_t<T>>
struct TermTraits<T> : Passed<T, false> {
    static_assert(never<T>, "the term is the relationship itself, and related_to() picks a target");
};

template <typename... Ts>
struct TermTraits<With<Ts...>> : Condition<QueryTerm::Role::required, QueryTerm::Use::none, Ts...> {
};

template <typename... Ts>
struct TermTraits<Without<Ts...>>
    : Condition<QueryTerm::Role::excluded, QueryTerm::Use::none, Ts...> {};

template <typename... Ts>
struct TermTraits<Changed<Ts...>>
    : Condition<QueryTerm::Role::changed, QueryTerm::Use::read, Ts...> {};

template <typename First, typename... Others>
struct TermTraits<AnyOf<First, Others...>>
    : Condition<QueryTerm::Role::any_of, QueryTerm::Use::none> {
    static constexpr std::array<QueryTerm, 1 + sizeof...(Others)> terms = {
        QueryTerm{&type_of<First>(), QueryTerm::Role::any_of},
        QueryTerm{&type_of<Others>(), QueryTerm::Role::any_of, QueryTerm::Use::none, true}...};
};

template <>
struct TermTraits<IncludeDisabled>
    : Condition<QueryTerm::Role::disabled_too, QueryTerm::Use::none> {
    static constexpr std::array<QueryTerm, 1> terms = {
        QueryTerm{nullptr, QueryTerm::Role::disabled_too}};
};

template <typename... Terms>
inline constexpr auto terms_of = [] {
    std::array<QueryTerm, (TermTraits<Terms>::terms.size() + ... + 0)> all{};
    std::size_t count = 0;

    [[maybe_unused]] const auto append = [&](const auto& some) {
        for (const QueryTerm& term : some) {
            all[count++] = term;
        }
    };
    (append(TermTraits<Terms>::terms), ...);
    return all;
}();

template <typename... Terms>
inline constexpr bool only_reads = [] {
    bool writes = false;
    for (const QueryTerm& term : terms_of<Terms...>) {
        writes = writes || term.use == QueryTerm::Use::write;
    }
    return !writes;
}();

template <std::size_t position, typename Found, typename... Terms>
struct ArgumentsOf {
    using Result = Found;
};

template <std::size_t position, typename... Found, typename Next, typename... Rest>
struct ArgumentsOf<position, Pack<Found...>, Next, Rest...>
    : ArgumentsOf<position + TermTraits<Next>::terms.size(),
                  typename TermTraits<Next>::template Arguments<position, Found...>, Rest...> {};

template <typename Arguments>
struct Caller;

/// Runs a callback over some rows. The loop is a plain one over pointers held in locals, which is
/// all that a compiler needs to vectorise it.
template <typename... Arguments>
struct Caller<Pack<Arguments...>> {
    static constexpr bool all_in_tables = (Arguments::in_table && ...);

    using Match = std::tuple<Entity, typename Arguments::Single...>;

    /// Whether `each` can call it, with `Leading` arguments ahead of the others.
    template <typename F, typename... Leading>
    static constexpr bool fits = std::disjunction_v<
        std::is_invocable<F&, Leading..., typename Arguments::Single...>,
        std::is_invocable<F&, Leading..., Entity, typename Arguments::Single...>>;

    /// The values of some rows, for a loop that is not a callback.
    struct Values : Arguments... {
        Match match(Rows rows, std::size_t row) const {
            return {rows.entity(row), Arguments::single(row)...};
        }
    };

    static Values values([[maybe_unused]] Component* const* components,
                         [[maybe_unused]] Rows rows) {
        return {Arguments(components, rows)...};
    }

    static void date_columns([[maybe_unused]] Component* const* components,
                             [[maybe_unused]] TableId table, [[maybe_unused]] Tick now) {
        (Arguments::date_column(components, table, now), ...);
    }

    static void prefetch([[maybe_unused]] Component* const* components,
                         [[maybe_unused]] TableId table) {
        (Arguments::prefetch(components, table), ...);
    }

    template <typename F>
    static void each(F& visit, [[maybe_unused]] Component* const* components, Rows rows) {
        if constexpr (fits<F>) {
            loop(visit, rows, Arguments(components, rows)...);
        } else {
            static_assert(never<F>,
                          "the callback takes an Entity if it likes, then in order T& for each T, "
                          "const T& for each const T and T* for each Optional<T>. Tags and other "
                          "terms pass nothing, and a parallel callback cannot be mutable");
        }
    }

    template <typename F>
    static void each_table(F& visit, [[maybe_unused]] Component* const* components, Rows rows) {
        if constexpr (std::is_invocable_v<F&, typename Arguments::Many...>) {
            visit(Arguments(components, rows).many(rows.size())...);
        } else if constexpr (std::is_invocable_v<F&, Rows, typename Arguments::Many...>) {
            visit(rows, Arguments(components, rows).many(rows.size())...);
        } else {
            static_assert(never<F>, "the callback takes Rows if it likes, then in order a "
                                    "std::span<T> for each T and Optional<T>, const where T is");
        }
    }

private:
    template <typename F>
    static void loop(F& visit, Rows rows, const Arguments... arguments) {
        for (std::size_t row = 0, size = rows.size(); row < size; ++row) {
            if constexpr (std::is_invocable_v<F&, typename Arguments::Single...>) {
                visit(arguments.single(row)...);
            } else {
                visit(rows.entity(row), arguments.single(row)...);
            }
        }
    }
};

template <typename... Terms>
using CallerOf = Caller<typename ArgumentsOf<0, Pack<>, Terms...>::Result>;

} // namespace troupe::detail
