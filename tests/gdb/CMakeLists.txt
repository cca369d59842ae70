add_executable(gdb_handles handles.cpp)
troupe_configure(gdb_handles)
target_compile_options(gdb_handles PRIVATE -g)
target_include_directories(gdb_handles PRIVATE
    $<TARGET_PROPERTY:troupe::ecs,INTERFACE_INCLUDE_DIRECTORIES>)

find_program(GDB gdb)
if(NOT GDB)
    message(STATUS "Troupe: leaving out the test of the gdb printers, which needs gdb")
    return()
endif()

add_test(NAME gdb.PrintsHandlesAsIndexAndGeneration
    COMMAND "${GDB}" --batch --nx "--command=${PROJECT_SOURCE_DIR}/tools/gdb/troupe.py"
        "--eval-command=print handles" $<TARGET_FILE:gdb_handles>)
set_tests_properties(gdb.PrintsHandlesAsIndexAndGeneration PROPERTIES
    PASS_REGULAR_EXPRESSION "{entity 12v3, null entity, pending entity 7}"
    LABELS gdb)
