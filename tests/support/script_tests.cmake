# troupe_add_script_tests(<label> <name>...)
# Runs each tests/<name>.py of the calling folder, whose cases build on script_project.py.
function(troupe_add_script_tests label)
    find_package(Python3 QUIET COMPONENTS Interpreter)
    if(NOT TROUPE_BUILD_COMMAND OR NOT Python3_FOUND)
        return()
    endif()

    set(environment
        "PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}"
        "TROUPE_PROGRAMS=$<TARGET_FILE_DIR:troupe_cli>"
        "TROUPE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache")
    foreach(name IN LISTS ARGN)
        add_test(NAME ${label}.${name}
            COMMAND "${Python3_EXECUTABLE}" -B "${CMAKE_CURRENT_SOURCE_DIR}/tests/${name}.py")
        set_tests_properties(${label}.${name} PROPERTIES
            LABELS ${label} TIMEOUT 900 ENVIRONMENT "${environment}")
    endforeach()
endfunction()
