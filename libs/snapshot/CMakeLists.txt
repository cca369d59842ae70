find_package(fmt QUIET)
find_package(zstd CONFIG QUIET)
find_path(XXHASH_INCLUDE_DIR xxhash.h)
if(XXHASH_INCLUDE_DIR)
    add_library(xxhash_header INTERFACE IMPORTED)
    target_include_directories(xxhash_header INTERFACE "${XXHASH_INCLUDE_DIR}")
endif()

troupe_needs(troupe::snapshot troupe::scene "troupe::scene")
troupe_needs(troupe::snapshot zstd::libzstd_shared "libzstd-dev")
troupe_needs(troupe::snapshot xxhash_header "libxxhash-dev")

# Of troupe::scene it uses only the JSON reader and the writing of files.
troupe_add_layer(snapshot)
target_link_libraries(troupe_snapshot
    PUBLIC troupe::ecs
    PRIVATE troupe::scene fmt::fmt zstd::libzstd_shared $<BUILD_INTERFACE:xxhash_header>)

find_package(hwy QUIET)
troupe_add_tests(snapshot troupe::snapshot troupe::scene hwy::hwy)
if(TARGET snapshot_tests)
    target_sources(snapshot_tests PRIVATE fuzz/every_reader.cpp)
    target_include_directories(snapshot_tests PRIVATE
        fuzz tests "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(snapshot_tests PRIVATE
        TROUPE_SAVE_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/tests/samples")
endif()

if(TROUPE_BUILD_FUZZER)
    add_executable(snapshot_fuzzer fuzz/every_reader.cpp fuzz/fuzzer.cpp)
    troupe_configure(snapshot_fuzzer)
    target_include_directories(snapshot_fuzzer PRIVATE src tests)
    target_link_libraries(snapshot_fuzzer PRIVATE troupe::snapshot)
    target_link_options(snapshot_fuzzer PRIVATE -fsanitize=fuzzer)
    target_compile_options(troupe_snapshot PRIVATE -fsanitize=fuzzer-no-link)
endif()
