// Lends scripts the memory of packed components, for the length of a query loop.
#pragma once

#include "hosting/script_system.hpp"
#include "model/exposed_component.hpp"

namespace troupe::detail {

/// Where a component's numbers lie: `size`, and `lanes`, each with a `name`, a C `type`, an
/// `offset`, and a `length` that is 0 unless it is an array. A lane is `plain` if a read of its
/// place gives what is stored, and a single number that is checked when written has a `minimum` and
/// a `maximum`. Null unless the component is packed, which is to say stored in tables and made of
/// nothing that a stray bit pattern could break.
[[nodiscard]] Value packed_layout(const ExposedComponent& component);

class ColumnLender;

/// A script's loop over a query. No table moves while one is open.
class QueryLoop : public ScriptScope {
public:
    QueryLoop(ColumnLender& lender, World& world, std::shared_ptr<const DynamicQuery> query);
    ~QueryLoop() override;

    /// The running callback's loop of that number. Throws if there is none.
    [[nodiscard]] static QueryLoop& find(const ScriptSystem& system, std::int64_t number);

    bool next() { return has_rows_ = cursor_.next(); }

    /// Throws before the first `next`.
    [[nodiscard]] Rows rows() const;

private:
    ColumnLender& lender_;
    bool was_deferring_; ///< Before the cursor opened a scope of its own.
    bool has_rows_ = false;
    std::shared_ptr<const DynamicQuery> query_;
    QueryCursor cursor_;
};

/// Moves a table out of memory that a script still points into, when the last loop closes.
class ColumnLender {
public:
    /// False if the outermost loop began in someone else's iteration or observer, which may hold
    /// addresses too.
    [[nodiscard]] bool can_abandon() const { return can_abandon_; }

    [[nodiscard]] TroupeAbandoned* abandon(Table& table);

    void open_loop(bool was_deferring) noexcept;
    void close_loop() noexcept;

    struct OldMemory;

private:
    struct Departure {
        Table* table;
        std::weak_ptr<OldMemory> memory;
    };

    std::size_t open_loops_ = 0;
    bool can_abandon_ = false;
    std::vector<Departure> departures_;
};

// Members of TroupeEntityModel.
int lend_column(TroupeContext* context, std::int64_t loop, std::uint32_t component, int mark,
                TroupeColumn* column) noexcept;
TroupeAbandoned* abandon_batch(TroupeContext* context, std::int64_t loop) noexcept;
void free_abandoned_batch(TroupeAbandoned* abandoned) noexcept;

} // namespace troupe::detail
