# One suite of cases, written as data, that every language must pass. README.md explains it.
if(NOT TROUPE_BUILD_COMMAND)
    return()
endif()

find_package(Python3 QUIET COMPONENTS Interpreter)
troupe_needs("the conformance suite" troupe_cli "the troupe command")
troupe_needs("the conformance suite" Python3::Interpreter "python3")

add_executable(conformance_player player.cpp)
troupe_configure(conformance_player)
target_link_libraries(conformance_player PRIVATE troupe::runtime)
target_compile_options(conformance_player PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)
add_dependencies(conformance_player troupe_cli)

file(GLOB dialects CONFIGURE_DEPENDS dialects/*.py)
foreach(dialect IN LISTS dialects)
    cmake_path(GET dialect STEM language)
    add_test(NAME conformance.${language}
        COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/run.py"
            $<TARGET_FILE_DIR:conformance_player> ${language})
    set_tests_properties(conformance.${language} PROPERTIES
        LABELS conformance
        SKIP_RETURN_CODE 77
        TIMEOUT 900
        ENVIRONMENT "TROUPE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
endforeach()
