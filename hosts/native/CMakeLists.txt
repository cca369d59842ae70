troupe_needs("the C and C++ host" troupe::script "troupe::script")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
troupe_add_host(native ${sources})

# The SDK and the host share one header, troupe_link.h.
target_include_directories(troupe_host_native PRIVATE
    "${PROJECT_SOURCE_DIR}/libs/script/src/sdk/text")

foreach(text IN ITEMS entry.h support.c)
    troupe_embed_text(troupe_host_native "${CMAKE_CURRENT_SOURCE_DIR}/src/text/${text}")
endforeach()

troupe_add_tests(native troupe::runtime)
if(TROUPE_BUILD_TESTS)
    add_dependencies(native_tests troupe_host_native)
    target_include_directories(native_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")

    include("${PROJECT_SOURCE_DIR}/tests/support/script_tests.cmake")
    troupe_add_script_tests(native c_test cpp_test building_test)
endif()
