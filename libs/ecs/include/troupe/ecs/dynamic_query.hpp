#pragma once

#include <troupe/ecs/detail/store.hpp>
#include <troupe/ecs/filter.hpp>
#include <troupe/ecs/function_ref.hpp>
#include <troupe/ecs/item.hpp>
#include <troupe/ecs/rows.hpp>
#include <troupe/ecs/subscription.hpp>
#include <troupe/ecs/system.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

namespace troupe {

namespace detail {

struct QueryPlan;

/// A relationship term that names its target.
struct TargetTerm {
    Component* relationship;
    Entity target;
};

} // namespace detail

/// A query whose types need not be known when compiling, and the base of those whose are.
///
/// The world keeps the list of matching tables current and shares it among equal queries, so
/// making one is cheap and running one costs only its matches. The object itself holds just its
/// targets and its place in the history of changes. It must not outlive its world.
class DynamicQuery {
public:
    /// How many rows a parallel job takes, unless told otherwise. Never depends on the threads.
    static constexpr std::size_t default_grain = 4096;

    /// A copy that matches only entities with that link.
    DynamicQuery related_to(const Type& relationship, Entity target) const;

    // None of these four marks anything changed, or counts as having seen a change.
    std::size_t count() const;
    bool empty() const { return !first(); }
    /// Null if nothing matches.
    Entity first() const;
    std::vector<Entity> entities() const;

    /// Whether the entity matches now.
    bool contains(Entity entity) const;

    /// What a system that runs this query must declare.
    Access access() const;

    /// Visits the matches inside a deferred scope.
    void each_rows(FunctionRef<void(Rows)> visit) const;

    /// The same, split into jobs for the world's executor. Changes recorded by the jobs apply in
    /// the order in which `each_rows` would have recorded them.
    void parallel_each_rows(FunctionRef<void(Rows)> visit, std::size_t grain = default_grain) const;

    // These act on the entities that match now.
    void destroy_all() const;
    void remove_all(std::span<const Type* const> types) const;
    /// Copies the values, and does not move from them.
    void set_all_items(std::span<const Item> items) const;

    /// Calls back when entities begin to match, starting at once with those that do. It runs
    /// after the observers of that change. `Changed` terms only ask for presence here.
    Subscription on_enter(std::function<void(Rows)> entered) const;

    /// Calls back when entities cease to match, while what they are losing can still be read.
    Subscription on_leave(std::function<void(Rows)> left) const;

    /// The same changes as a list. Its first poll begins with the entities that match now.
    Monitor monitor() const;

protected:
    DynamicQuery(detail::Store& store, std::span<const QueryTerm> terms);

    void add_target(const Type& relationship, Entity target);
    void split(FunctionRef<void(Rows)> visit, std::size_t grain, bool single_rows) const;

    /// The component of each term, in order.
    detail::Component* const* components() const;

    detail::Store* store_;

private:
    friend class QueryCursor;
    friend class World;

    template <typename Visit>
    void each_match(Visit visit) const;
    Subscription watch(std::function<void(Rows)> entered, std::function<void(Rows)> left) const;

    const detail::QueryPlan* plan_;
    std::vector<detail::TargetTerm> targets_;
    mutable detail::Tick seen_ = 0;
};

/// Steps through a query's matches, for a loop that cannot be a callback, and holds a deferred
/// scope open meanwhile. The query must outlive it.
class QueryCursor {
public:
    enum class Mode : std::uint8_t {
        /// Gives the longest runs it can.
        runs,
        /// Gives one row at a time.
        single_rows,
        /// Gives runs, but marks nothing changed and opens no scope.
        peek,
    };

    explicit QueryCursor(const DynamicQuery& query, Mode mode = Mode::runs);
    QueryCursor(const QueryCursor&) = delete;
    QueryCursor& operator=(const QueryCursor&) = delete;

    /// Closes the scope, and so may apply changes.
    ~QueryCursor();

    /// Moves to the next rows. False when there are no more.
    bool next();
    /// Empty before the first `next`, and after the last.
    Rows rows() const { return rows_; }

private:
    template <typename... Terms>
    friend class Query;

    /// If every match is a whole table and a write only dates its column, returns them all and
    /// leaves none for `next`. The caller passes over the empty ones and dates what it writes.
    std::span<detail::Table* const> take_whole_tables();

    /// Where candidates come from: the shortest list that must hold every match.
    enum class Source : std::uint8_t { tables, members, children, links };

    void choose_source();
    bool next_table();
    bool next_run_in_tables();
    bool next_run_of_candidates();
    std::uint32_t candidate() const;
    void pass_candidate();
    bool accepts(const detail::Table& table, std::uint32_t index) const;
    void mark_writes(detail::Tick date) const;
    void mark_tracked(detail::Component& component, detail::Tick date) const;

    const DynamicQuery& query_;
    Rows rows_;
    Mode mode_;
    Source source_ = Source::tables;
    const detail::Component* driver_ = nullptr;
    std::uint32_t position_ = 0;
    std::uint32_t row_ = 0;
    bool gave_whole_tables_ = false;

    /// What its own writes are dated, and the world's tick when it last dated any.
    detail::Tick date_;
    detail::Tick tick_;
};

} // namespace troupe
