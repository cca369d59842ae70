find_package(glm QUIET)
find_package(hwy QUIET)
troupe_needs(troupe::space glm::glm "GLM (Debian: libglm-dev)")
troupe_needs(troupe::space hwy::hwy "Highway (Debian: libhwy-dev)")

troupe_add_layer(space)
target_link_libraries(troupe_space PUBLIC troupe::ecs glm::glm PRIVATE hwy::hwy)

# Each includes itself once for each instruction set.
set_source_files_properties(src/compose.cpp src/scans.cpp
    PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

troupe_add_tests(space troupe::space hwy::hwy)
