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
    TROUPE_EXAMPLES="${PROJECT_SOURCE_DIR}/examples"
    TROUPE_VERSION="${PROJECT_VERSION}")

gtest_discover_tests(cli_tests
    DISCOVERY_MODE PRE_TEST
    TEST_PREFIX "cli."
    PROPERTIES LABELS cli TIMEOUT 300)

# The rest need the player. They run Xvfb and xdotool, and watch the window through XCB.
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/libs/player/cmake")
find_package(stb QUIET)
find_package(X11 QUIET)
troupe_needs("the window's tests" troupe::player "troupe::player")
troupe_needs("the window's tests" X11::xcb "XCB (Debian: libxcb1-dev)")

file(GLOB sources CONFIGURE_DEPENDS window/*.cpp)
target_sources(cli_tests PRIVATE ${sources})
target_include_directories(cli_tests PRIVATE .)
target_link_libraries(cli_tests PRIVATE stb::stb X11::xcb)
