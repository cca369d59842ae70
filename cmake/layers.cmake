# What every part of the build shares: how a layer, its tests and its dependencies are declared.

# troupe_needs(<part> <target> <what to install>)
# Leaves the calling folder out of the build, with a message, unless the target exists.
macro(troupe_needs part target remedy)
    if(NOT TARGET ${target})
        if(TROUPE_STRICT)
            message(FATAL_ERROR "Troupe: ${part} needs ${remedy}")
        endif()
        message(STATUS "Troupe: leaving out ${part}, which needs ${remedy}")
        return()
    endif()
endmacro()

# The language level, warnings and floating-point rules of all our own code.
function(troupe_configure target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF)

    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # A fused multiply-add rounds differently, so results would depend on the processor.
        target_compile_options(${target} PRIVATE
            -ffp-contract=off -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
            $<$<BOOL:${TROUPE_STRICT}>:-Werror>)
    endif()

    # When it optimises, g++ 12 sees an overlap that is not there in `"text" + std::string`.
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
        target_compile_options(${target} PRIVATE $<$<NOT:$<CONFIG:Debug>>:-Wno-restrict>)
    endif()

    # clang 19 blames its caller for a deprecated call inside libstdc++ 12's std::stable_sort.
    target_compile_options(${target} PRIVATE
        $<$<CXX_COMPILER_ID:Clang>:-Wno-deprecated-declarations>)
endfunction()

# Merging files changes what the optimiser inlines. What is measured against the peers is therefore
# built as it is in a game, a file at a time.
function(troupe_keep_files_apart target)
    if(TARGET ${target} AND CMAKE_BUILD_TYPE STREQUAL "Release")
        set_target_properties(${target} PROPERTIES UNITY_BUILD OFF)
    endif()
endfunction()

# troupe_add_layer(<name>)
# Makes the library troupe::<name> from the calling folder's include/ and src/.
function(troupe_add_layer name)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)

    add_library(troupe_${name} ${sources})
    add_library(troupe::${name} ALIAS troupe_${name})
    troupe_configure(troupe_${name})
    set_target_properties(troupe_${name} PROPERTIES
        EXPORT_NAME ${name}
        DEFINE_SYMBOL ""
        VERSION ${PROJECT_VERSION}
        SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
        POSITION_INDEPENDENT_CODE ON)
    target_include_directories(troupe_${name}
        PUBLIC
            $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
        PRIVATE src)

    if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        # Without it, position-independent code may not inline its own exported functions.
        target_compile_options(troupe_${name} PRIVATE -fno-semantic-interposition)
    endif()

    if(TROUPE_INSTALL)
        install(TARGETS troupe_${name} EXPORT troupe_${name})
        install(DIRECTORY include/ TYPE INCLUDE)
        set_property(GLOBAL APPEND PROPERTY TROUPE_LAYERS ${name})
    endif()
endfunction()

# troupe_add_tests(<name> <library>...)
# Makes the GoogleTest program <name>_tests from the calling folder's tests/*.cpp. Its tests may
# include the folder's private headers, and carry the CTest label <name>.
function(troupe_add_tests name)
    if(NOT TROUPE_BUILD_TESTS)
        return()
    endif()

    file(GLOB sources CONFIGURE_DEPENDS tests/*.cpp)
    add_executable(${name}_tests ${sources})
    troupe_configure(${name}_tests)
    target_include_directories(${name}_tests PRIVATE src)
    target_link_libraries(${name}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)

    # Optimising assertions would triple the build time and test nothing more.
    target_compile_options(${name}_tests PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
    gtest_discover_tests(${name}_tests
        DISCOVERY_MODE PRE_TEST
        TEST_PREFIX "${name}."
        PROPERTIES LABELS ${name} TIMEOUT 300)
endfunction()
