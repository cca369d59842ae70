#pragma once

#include <troupe/ecs/detail/query_terms.hpp>
#include <troupe/ecs/dynamic_query.hpp>
#include <troupe/ecs/error.hpp>

#include <cstddef>

namespace troupe {

/// The entities that meet some terms; filter.hpp lists the kinds. Running it marks the values it
/// passes as changed, unless their term is const, and defers changes until it ends.
template <typename... Terms>
class Query : public DynamicQuery {
    using Caller = detail::CallerOf<Terms...>;

public:
    struct End {};

    /// Holds a deferred scope open while it lives, so it cannot be copied.
    class Iterator {
    public:
        /// A tuple of the entity and what `each` would pass.
        typename Caller::Match operator*() const { return values_.match(cursor_.rows(), row_); }

        Iterator& operator++() {
            if (++row_ == cursor_.rows().size()) {
                next_rows();
            }
            return *this;
        }

        bool operator==(End) const { return cursor_.rows().size() == 0; }

    private:
        friend class Query;

        TROUPE_GUARDED explicit Iterator(const Query& query)
            : terms_(query.components()), cursor_(query) {
            next_rows();
        }

        void next_rows() {
            row_ = 0;
            if (cursor_.next()) {
                values_ = Caller::values(terms_, cursor_.rows());
            }
        }

        detail::Component* const* terms_;
        QueryCursor cursor_;
        typename Caller::Values values_;
        std::size_t row_ = 0;
    };

    /// `for (auto [entity, position, velocity] : query)`, a loop that can be left early. It defers
    /// and marks as `each` does, which is faster.
    TROUPE_GUARDED Iterator begin() const { return Iterator(*this); }
    End end() const { return {}; }

    /// Calls `visit(values&...)` or `visit(Entity, values&...)` for each match.
    template <typename F>
    TROUPE_GUARDED void each(F visit) const {
        walk(QueryCursor::Mode::runs,
             [&](detail::Component* const* terms, Rows rows) { Caller::each(visit, terms, rows); });
    }

    /// Calls `visit(spans...)` or `visit(Rows, spans...)` for each run of matching rows, which is
    /// a whole table unless a term picks among rows. An absent optional is an empty span. Sparse
    /// values are not neighbours, so a query that passes any gives one row at a time.
    template <typename F>
    TROUPE_GUARDED void each_table(F visit) const {
        constexpr auto mode =
            Caller::all_in_tables ? QueryCursor::Mode::runs : QueryCursor::Mode::single_rows;

        walk(mode, [&](detail::Component* const* terms, Rows rows) {
            Caller::each_table(visit, terms, rows);
        });
    }

    /// `each`, split into jobs of `grain` rows for the world's executor. The result is the same
    /// on any number of threads, provided that a call writes only to its own entity.
    template <typename F>
    void parallel_each(const F& visit, std::size_t grain = default_grain) const {
        detail::Component* const* terms = components();
        const auto job = [&](Rows rows) {
            // Captures in a local copy can stay in registers across the loop's stores.
            std::conditional_t<std::is_trivially_copy_constructible_v<F>, const F, const F&> local =
                visit;
            Caller::each(local, terms, rows);
        };
        split(job, grain, false);
    }

    /// `each_table` in the same way. No run is longer than `grain`.
    template <typename F>
    void parallel_each_table(const F& visit, std::size_t grain = default_grain) const {
        detail::Component* const* terms = components();
        split([&](Rows rows) { Caller::each_table(visit, terms, rows); }, grain,
              !Caller::all_in_tables);
    }

    using DynamicQuery::related_to;

    /// A copy that matches only entities with that link.
    template <typename Relationship>
    Query related_to(Entity target) const {
        Query narrowed = *this;
        narrowed.add_target(type_of<Relationship>(), target);
        return narrowed;
    }

    /// Gives each entity that matches now a copy of the values.
    template <typename... Ts>
    void set_all(Ts... values) const {
        set_all_items(detail::items_of(values...));
    }

    using DynamicQuery::remove_all;

    /// Detaches those components from each entity that matches now.
    template <typename... Ts>
    void remove_all() const {
        remove_all(detail::types_to_remove<Ts...>());
    }

private:
    friend class World;

    explicit Query(detail::Store& store) : DynamicQuery(store, detail::terms_of<Terms...>) {}

    /// Most queries match whole tables, and those are walked here with no call between one and the
    /// next. It is one loop for both cases, so that the caller's code is compiled once.
    template <typename Visit>
    TROUPE_GUARDED void walk(QueryCursor::Mode mode, Visit visit) const {
        detail::Component* const* terms = components();
        QueryCursor cursor(*this, mode);
        const std::span<detail::Table* const> tables = cursor.take_whole_tables();
        const detail::Tick now = cursor.date_;

        for (auto next = tables.begin();;) {
            Rows rows;
            if (next != tables.end()) [[likely]] {
                detail::Table& table = **next++;
                if (table.size == 0) {
                    continue;
                }
                if (next != tables.end()) {
                    Caller::prefetch(terms, (*next)->id);
                }
                rows = {*store_, table, 0, table.size};
                Caller::date_columns(terms, table.id, now);
            } else if (cursor.next()) {
                rows = cursor.rows();
            } else {
                return;
            }
            visit(terms, rows);
        }
    }
};

} // namespace troupe
