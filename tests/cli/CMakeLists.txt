# The command as its users meet it: a process, its arguments, its streams and its files.
if(NOT TARGET troupe_cli)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(cli_tests ${sources})
troupe_configure(cli_tests)
add_dependencies(cli_tests troupe_cli)

target_include_directories(cli_tests PRIVATE ../support)
target_link_libraries(cli_tests PRIVATE troupe::scene GTest::gmock GTest::gtest_main)
target_compile_options(cli_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
target_compile_definitions(cli_tests PRIVATE
    TROUPE_COMMAND="$<TARGET_FILE:troupe_cli>"
    TROUPE_DOCS="${PROJECT_SOURCE_DIR}/docs"
    TROUPE_VERSION="${PROJECT_VERSION}")

gtest_discover_tests(cli_tests
    DISCOVERY_MODE PRE_TEST
    TEST_PREFIX "cli."
    PROPERTIES LABELS cli TIMEOUT 300)
