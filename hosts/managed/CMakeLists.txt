# What the C# and Java hosts share: everything but the virtual machine. Either adds this folder.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(troupe_host_managed STATIC ${sources})
troupe_configure(troupe_host_managed)
target_include_directories(troupe_host_managed PUBLIC include)
target_link_libraries(troupe_host_managed PUBLIC troupe_host_common)
set_target_properties(troupe_host_managed PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)

# troupe_add_played_test(<name> <file> <VARIABLE=value>...)
# Runs a file of Python tests that play projects with the command.
function(troupe_add_played_test name file)
    find_package(Python3 QUIET COMPONENTS Interpreter)
    if(NOT TROUPE_BUILD_TESTS OR NOT TROUPE_BUILD_COMMAND OR NOT Python3_FOUND)
        return()
    endif()

    set(environment ${ARGN}
        "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/tests"
        "TROUPE_CACHE=${PROJECT_BINARY_DIR}/hosts/managed/cache"
        "TROUPE_COMMAND=$<TARGET_FILE:troupe_cli>")
    add_test(NAME ${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${file}" -v)
    set_tests_properties(${name} PROPERTIES
        ENVIRONMENT "${environment}"
        LABELS managed
        SKIP_REGULAR_EXPRESSION "OK \\(skipped"
        TIMEOUT 900)
endfunction()

troupe_add_played_test(managed.together tests/together_test.py)

troupe_add_tests(managed troupe_host_managed troupe::script)
if(TROUPE_BUILD_TESTS)
    get_target_property(folder troupe_hosts HOST_FOLDER)
    target_include_directories(managed_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(managed_tests PRIVATE
        "TROUPE_HOST_FOLDER=\"${folder}\""
        "TROUPE_TEST_CACHE=\"${CMAKE_CURRENT_BINARY_DIR}/cache\"")
endif()
