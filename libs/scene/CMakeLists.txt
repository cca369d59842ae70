find_package(fmt QUIET)
find_package(simdjson QUIET)
troupe_needs(troupe::scene troupe::space "troupe::space")
troupe_needs(troupe::scene fmt::fmt "libfmt-dev")
troupe_needs(troupe::scene simdjson::simdjson "libsimdjson-dev")

troupe_add_layer(scene)
target_link_libraries(troupe_scene
    PUBLIC troupe::ecs troupe::space
    PRIVATE fmt::fmt simdjson::simdjson)

# simdjson is written to be inlined. Unoptimised, it makes a debug build slow to open any scene.
set_source_files_properties(src/json/json_parser.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>
    SKIP_UNITY_BUILD_INCLUSION ON)

troupe_add_tests(scene troupe::scene)
