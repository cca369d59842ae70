find_package(box2d 2.4.1 CONFIG QUIET)
troupe_needs(troupe::physics troupe::script "troupe::script")
troupe_needs(troupe::physics box2d::box2d "libbox2d-dev, version 2.4")

troupe_add_layer(physics)
target_link_libraries(troupe_physics PUBLIC troupe::scene PRIVATE troupe::script box2d::box2d)

troupe_add_tests(physics troupe::physics troupe::snapshot)
