# Three plug-ins are built from one source. What differs between them is in src/<dialect>/.
troupe_needs("the Lua hosts" troupe::script "troupe::script")
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)

# add_dialect(<name> <library> <pattern of its own sources>...)
function(add_dialect name library)
    list(TRANSFORM ARGN PREPEND src/ OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS src/*.cpp src/ecs/*.cpp src/${name}/*.cpp ${patterns})
    troupe_add_host(${name} ${sources})

    set(target troupe_host_${name})
    target_link_libraries(${target} PRIVATE ${library} Threads::Threads)
    target_include_directories(${target} PRIVATE src src/${name})

    file(GLOB scripts CONFIGURE_DEPENDS src/ecs/*.lua src/${name}/*.lua)
    foreach(script IN LISTS scripts)
        troupe_embed_text(${target} "${script}")
    endforeach()

    # A service call is a handful of calls into Lua, and the linker's stubs would double each.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-plt>)
endfunction()

function(add_lua54)
    # The C++ build of Lua raises errors as exceptions. The C build, which find_package(Lua) would
    # pick, jumps over destructors.
    if(PkgConfig_FOUND)
        pkg_check_modules(Lua54 QUIET IMPORTED_TARGET GLOBAL lua5.4-c++)
    endif()
    troupe_needs("the Lua host" PkgConfig::Lua54 "pkg-config and liblua5.4-dev")
    add_dialect(lua54 PkgConfig::Lua54 sandboxed/*.cpp scanner/*.cpp)

    # For the tests and benchmarks, which compare the host with Lua itself. A program that linked
    # the shared library would export the names that LuaJIT needs for its own.
    find_library(TROUPE_PLAIN_LUA NAMES liblua5.4-c++.a lua5.4-c++ HINTS ${Lua54_LIBRARY_DIRS})
    add_library(troupe_plain_lua INTERFACE)
    target_include_directories(troupe_plain_lua SYSTEM INTERFACE ${Lua54_INCLUDE_DIRS})
    target_link_libraries(troupe_plain_lua INTERFACE "${TROUPE_PLAIN_LUA}" ${CMAKE_DL_LIBS})
endfunction()

function(add_luajit)
    if(PkgConfig_FOUND)
        pkg_check_modules(LuaJIT QUIET IMPORTED_TARGET luajit>=2.1)
    endif()
    troupe_needs("the LuaJIT host" PkgConfig::LuaJIT "pkg-config and libluajit-5.1-dev")
    add_dialect(luajit PkgConfig::LuaJIT scanner/*.cpp)
endfunction()

# Debian does not package Luau, so its absence is never an error.
function(add_luau)
    list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}")
    find_package(Luau MODULE QUIET)
    if(NOT Luau_FOUND)
        message(STATUS "Troupe: leaving out the Luau host, which needs the Luau library; "
            "see docs/languages/lua.md")
        return()
    endif()

    add_dialect(luau Luau::Luau sandboxed/*.cpp)

    # Its functions then call one another directly, whatever else the program has loaded.
    target_link_options(troupe_host_luau PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--exclude-libs,ALL>)
endfunction()

add_lua54()
add_luajit()
add_luau()

if(NOT TROUPE_BUILD_TESTS OR NOT TARGET troupe_host_lua54)
    return()
endif()

troupe_add_tests(lua troupe::script troupe_plain_lua)
add_dependencies(lua_tests troupe_host_lua54)
target_include_directories(lua_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
target_compile_definitions(lua_tests PRIVATE TROUPE_SOURCE="${PROJECT_SOURCE_DIR}")

# The same program tests the other dialects.
foreach(dialect IN ITEMS luajit luau)
    if(TARGET troupe_host_${dialect})
        add_dependencies(lua_tests troupe_host_${dialect})
        add_test(NAME lua.${dialect} COMMAND lua_tests --gtest_brief=1)
        set_tests_properties(lua.${dialect} PROPERTIES
            LABELS lua TIMEOUT 600 ENVIRONMENT TROUPE_TEST_DIALECT=${dialect})
    endif()
endforeach()
