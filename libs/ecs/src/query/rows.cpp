#include <troupe/ecs/rows.hpp>

namespace troupe {

const void* Rows::column(const Type& type) const {
    const detail::Component* component = store_->find(type);
    const detail::Column* found = component != nullptr ? component->column(table_->id) : nullptr;
    return found != nullptr ? found->at(first_) : nullptr;
}

void* Rows::column_mut(const Type& type) const {
    detail::Component* component = store_->find(type);
    detail::Column* found = component != nullptr ? component->column(table_->id) : nullptr;
    if (found == nullptr) {
        return nullptr;
    }

    if (store_->parallel) {
        store_->check_access(*component, true);
    }

    detail::advance_to(found->changed, store_->now());
    if (component->tracked) {
        component->changes.mark(indices(), store_->now());
        detail::advance_to(component->lent, store_->scope);
    }
    return found->at(first_);
}

} // namespace troupe
