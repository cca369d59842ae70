cmake_minimum_required(VERSION 3.25)
project(troupe
    VERSION 0.1.0
    DESCRIPTION "An entity runtime for games and simulations"
    LANGUAGES CXX)

option(TROUPE_BUILD_TESTS "Build the tests" OFF)
option(TROUPE_BUILD_EXAMPLES "Build the C++ examples" OFF)
option(TROUPE_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(TROUPE_BUILD_COMMAND "Build the troupe command" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_ECS_ONLY "Build troupe::ecs and look for nothing else" OFF)
option(TROUPE_INSTALL "Add install rules" ${PROJECT_IS_TOP_LEVEL})
option(TROUPE_STRICT "Treat warnings, and parts left out for a missing package, as errors" OFF)
set(TROUPE_HOSTS "lua;javascript;python;native;csharp;java;php" CACHE STRING
    "The folders of hosts/ to build, where their runtimes are installed")

include(GNUInstallDirs)
include(cmake/layers.cmake)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
    if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
        set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
    endif()

    # The installed command and shared layers find one another wherever the tree is moved.
    if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
        file(RELATIVE_PATH libraries_from_program
            "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
        set(CMAKE_INSTALL_RPATH "$ORIGIN" "$ORIGIN/${libraries_from_program}")
    endif()
endif()

if(TROUPE_BUILD_TESTS)
    enable_testing()
    find_package(GTest REQUIRED)
    include(GoogleTest)
endif()

add_subdirectory(libs/ecs)

if(NOT TROUPE_ECS_ONLY)
    add_subdirectory(libs/space)
    add_subdirectory(libs/platform)
    add_subdirectory(libs/scene)
    add_subdirectory(libs/snapshot)
    add_subdirectory(libs/script)

    add_subdirectory(hosts/common)
    foreach(host IN LISTS TROUPE_HOSTS)
        add_subdirectory(hosts/${host})
    endforeach()

    add_subdirectory(libs/physics)
    add_subdirectory(libs/player)
    add_subdirectory(libs/runtime)
    add_subdirectory(libs/remote)
    if(TROUPE_BUILD_COMMAND)
        add_subdirectory(apps/cli)
    endif()
    add_subdirectory(apps/editor)
endif()

troupe_keep_files_apart(troupe_ecs)
troupe_keep_files_apart(troupe_space)

if(TROUPE_INSTALL)
    include(cmake/package.cmake)
    include(cmake/pkg_config.cmake)
    include(cmake/notices.cmake)
    if(PROJECT_IS_TOP_LEVEL)
        include(cmake/archives.cmake)
    endif()
endif()

if(TROUPE_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(TROUPE_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
if(TROUPE_BUILD_TESTS)
    add_subdirectory(tests)
endif()
