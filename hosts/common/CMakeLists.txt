# What the hosts share. Like them, it sees the C ABI, libs/platform and nothing else of Troupe.
troupe_needs("the script hosts" troupe::script "troupe::script")
find_path(TROUPE_XXHASH_INCLUDE xxhash.h REQUIRED)
get_target_property(abi troupe_hosts ABI_INCLUDE_FOLDER)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(troupe_host_common STATIC ${sources})
troupe_configure(troupe_host_common)
target_include_directories(troupe_host_common
    PUBLIC include "${abi}"
    PRIVATE "${TROUPE_XXHASH_INCLUDE}")
target_link_libraries(troupe_host_common PUBLIC troupe::platform)
set_target_properties(troupe_host_common PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)

troupe_add_tests(host_common troupe_host_common)
if(TROUPE_BUILD_TESTS)
    target_include_directories(host_common_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
endif()
