troupe_needs(troupe::runtime troupe::script "troupe::script")

troupe_add_layer(runtime)
target_link_libraries(troupe_runtime PUBLIC troupe::script troupe::snapshot)

troupe_add_tests(runtime troupe::runtime)
if(TROUPE_BUILD_TESTS)
    add_dependencies(runtime_tests troupe_hosts)
    target_include_directories(runtime_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(runtime_tests PRIVATE TROUPE_DOCS="${PROJECT_SOURCE_DIR}/docs")
endif()
