// Only to be looked at by gdb, which reads these without running anything.

#include <troupe/ecs/entity.hpp>

troupe::Entity handles[] = {{12, 3}, {}, {7, troupe::Entity::max_generation + 1}};

int main() {}
