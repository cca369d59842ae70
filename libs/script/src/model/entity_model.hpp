#pragma once

#include "lifecycle/lifecycle.hpp"
#include "model/catalog.hpp"
#include "model/columns.hpp"

namespace troupe::detail {

/// The world's components, queries and systems as the C ABI offers them. Each language writes its
/// own API over this.
class EntityModel : private TroupeEntityModel {
public:
    EntityModel(ScriptSystem& system, Lifecycle& lifecycle);
    EntityModel(const EntityModel&) = delete;
    EntityModel& operator=(const EntityModel&) = delete;

    [[nodiscard]] static const Catalog& catalog_of(const TroupeContext* context) {
        return static_cast<const EntityModel*>(context->system().entity_model())->catalog_;
    }

    [[nodiscard]] static ColumnLender& lender_of(const TroupeContext* context) {
        return static_cast<EntityModel*>(context->system().entity_model())->lender_;
    }

private:
    void add_type_operations();
    void add_change_operations();
    void add_copying_operations();
    void add_batch_operations();
    void add_query_operations();
    void add_callback_operations();

    [[nodiscard]] DynamicQuery make_query(const ServiceCall& call, RestArguments terms) const;

    ScriptSystem& system_;
    Lifecycle& lifecycle_;
    Catalog catalog_;
    ColumnLender lender_;
    ServiceTable table_;

    /// The queries that remember which changes they have seen, by the number of their lease.
    std::unordered_map<std::int64_t, std::shared_ptr<const DynamicQuery>> remembering_;
};

// The three accessors of TroupeEntityModel.
int find_place(TroupeContext* context, const TroupePlace* place, int mark) noexcept;
int read_place(TroupeContext* context, const TroupePlace* place, TroupeValue* value) noexcept;
int write_place(TroupeContext* context, const TroupePlace* place,
                const TroupeValue* value) noexcept;

} // namespace troupe::detail
