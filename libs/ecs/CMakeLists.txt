find_package(Threads REQUIRED)

troupe_add_layer(ecs)
target_link_libraries(troupe_ecs PRIVATE Threads::Threads)

# The core catches what callbacks throw, even in a project that turns exceptions off for itself.
target_compile_options(troupe_ecs PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fexceptions>)

troupe_add_tests(ecs troupe::ecs)
if(TROUPE_BUILD_TESTS)
    add_subdirectory(tests/modules)
endif()
