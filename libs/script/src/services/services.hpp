#pragma once

#include <troupe/script/service_table.hpp>

namespace troupe::detail {

/// All of the following, in the order in which the reference lists them.
void add_builtin_services(ServiceTable& table);

/// Entity and Hierarchy.
void add_entity_services(ServiceTable& table);

/// Components.
void add_component_services(ServiceTable& table);

/// Tags, Groups and World.
void add_search_services(ServiceTable& table);

/// Transform2D and Transform3D.
void add_transform_services(ServiceTable& table);

/// Input, Clock, Prefab, Scene and quit.
void add_play_services(ServiceTable& table);

} // namespace troupe::detail
