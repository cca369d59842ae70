find_package(Threads REQUIRED)

troupe_add_layer(ecs)
target_link_libraries(troupe_ecs PRIVATE Threads::Threads)
