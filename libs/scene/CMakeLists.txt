find_package(fmt QUIET)
find_package(simdjson QUIET)
troupe_needs(troupe::scene troupe::space "troupe::space")
troupe_needs(troupe::scene troupe::platform "Linux, or a port of libs/platform")
troupe_needs(troupe::scene fmt::fmt "libfmt-dev")
troupe_needs(troupe::scene simdjson::simdjson "libsimdjson-dev")

troupe_add_layer(scene)
target_link_libraries(troupe_scene
    PUBLIC troupe::ecs troupe::space
    PRIVATE troupe::platform fmt::fmt simdjson::simdjson)

# simdjson is written to be inlined. Unoptimised, it makes a debug build slow to open any scene.
set_source_files_properties(src/json/json_parser.cpp PROPERTIES
    COMPILE_OPTIONS $<$<AND:$<CONFIG:Debug>,$<CXX_COMPILER_ID:GNU,Clang>>:-O1>
    SKIP_UNITY_BUILD_INCLUSION ON)

troupe_add_tests(scene troupe::scene)
if(TARGET scene_tests)
    target_sources(scene_tests PRIVATE fuzz/every_reader.cpp fuzz/mutation.cpp)
    target_include_directories(scene_tests PRIVATE fuzz "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(scene_tests PRIVATE TROUPE_SCENE_SOURCE="${CMAKE_CURRENT_SOURCE_DIR}")
endif()

option(TROUPE_BUILD_FUZZER "Build scene_fuzzer, which needs clang" OFF)
if(TROUPE_BUILD_FUZZER)
    add_executable(scene_fuzzer fuzz/every_reader.cpp fuzz/fuzzer.cpp fuzz/mutation.cpp)
    troupe_configure(scene_fuzzer)
    target_include_directories(scene_fuzzer PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_link_libraries(scene_fuzzer PRIVATE troupe::scene)
    target_link_options(scene_fuzzer PRIVATE -fsanitize=fuzzer)
    target_compile_options(troupe_scene PRIVATE -fsanitize=fuzzer-no-link)
endif()
