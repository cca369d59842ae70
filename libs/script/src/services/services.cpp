#include "services/services.hpp"

namespace troupe::detail {

void add_builtin_services(ServiceTable& table) {
    add_entity_services(table);
    add_component_services(table);
    add_search_services(table);
    add_transform_services(table);
    add_play_services(table);
}

} // namespace troupe::detail
