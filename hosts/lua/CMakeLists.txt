troupe_needs("the Lua host" troupe::script "troupe::script")

# The C++ build of Lua raises errors as exceptions. The C build, which find_package(Lua) would pick,
# jumps over destructors.
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(Lua54 QUIET IMPORTED_TARGET GLOBAL lua5.4-c++)
endif()
troupe_needs("the Lua host" PkgConfig::Lua54 "pkg-config and liblua5.4-dev")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
troupe_add_host(lua54 ${sources})
target_link_libraries(troupe_host_lua54 PRIVATE PkgConfig::Lua54 Threads::Threads)
target_include_directories(troupe_host_lua54 PRIVATE src)

foreach(part IN ITEMS values components storage queries world)
    troupe_embed_text(troupe_host_lua54 "${CMAKE_CURRENT_SOURCE_DIR}/src/ecs/${part}.lua")
endforeach()

# A service call is a handful of calls into Lua, and going through the linker's stubs doubles each.
target_compile_options(troupe_host_lua54 PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-plt>)

# The tests link Lua too, to compare the functions that the sandbox replaces with its own.
troupe_add_tests(lua troupe::script PkgConfig::Lua54)
if(TROUPE_BUILD_TESTS)
    add_dependencies(lua_tests troupe_host_lua54)
    target_include_directories(lua_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(lua_tests PRIVATE TROUPE_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
