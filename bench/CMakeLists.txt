# harness/    measures and reports
# trials/     what is timed, written once for every contestant
# workloads/  names the workloads and their targets, and enters Troupe
# peers/      enters plain arrays, and each other library that is installed
# programs/   what the `compile` workload compiles
# scripts/    what the workloads of scripts play
# tests/      tests the harness

find_package(fmt QUIET)
troupe_needs("the benchmarks" troupe::space "troupe::space")
troupe_needs("the benchmarks" fmt::fmt "fmt (Debian: libfmt-dev)")

include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native TROUPE_HAS_MARCH_NATIVE)

# Every contestant's loops get all that the processor has. Troupe's libraries are built as shipped.
function(configure_benchmark target)
    troupe_configure(${target})
    troupe_keep_files_apart(${target})
    target_compile_options(${target} PRIVATE $<$<BOOL:${TROUPE_HAS_MARCH_NATIVE}>:-march=native>)
    target_include_directories(${target} PRIVATE
        . $<TARGET_PROPERTY:troupe::space,INTERFACE_INCLUDE_DIRECTORIES>)
    target_link_libraries(${target} PRIVATE fmt::fmt)
endfunction()

# add_program(<contestant> <file> [<target>]) enters a contestant in the `compile` workload.
set(programs "${CMAKE_CURRENT_BINARY_DIR}/programs")
file(REMOVE_RECURSE "${programs}")

function(add_program contestant file)
    set(arguments "-std=c++20 -O2 -DNDEBUG -o /dev/null")
    string(APPEND arguments " -c \"${CMAKE_CURRENT_SOURCE_DIR}/programs/${file}\"")
    if(ARGN)
        set(folders $<TARGET_PROPERTY:${ARGN},INTERFACE_INCLUDE_DIRECTORIES>)
        string(APPEND arguments " -I \"$<JOIN:${folders},\" -I \">\"")
    endif()
    file(GENERATE OUTPUT "${programs}/${contestant}" CONTENT "${arguments}\n")
endfunction()

add_program(Troupe troupe.cpp troupe::ecs)
add_program(arrays arrays.cpp)

file(GLOB harness CONFIGURE_DEPENDS harness/*.cpp)
list(FILTER harness EXCLUDE REGEX "/main.cpp$")
add_library(bench_harness STATIC ${harness})
troupe_configure(bench_harness)
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PRIVATE fmt::fmt)
target_compile_options(bench_harness PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O1>)

set(ecs_workloads workloads/compiling.cpp workloads/entities.cpp workloads/systems.cpp)
add_library(bench_main OBJECT harness/main.cpp)
configure_benchmark(bench_main)
target_link_libraries(bench_main PUBLIC bench_harness)

add_library(bench_core OBJECT ${ecs_workloads} peers/arrays.cpp)
configure_benchmark(bench_core)
target_link_libraries(bench_core PUBLIC bench_harness troupe::ecs)
set_source_files_properties(workloads/compiling.cpp PROPERTIES COMPILE_DEFINITIONS
    "TROUPE_BENCH_COMPILER=\"${CMAKE_CXX_COMPILER}\";TROUPE_BENCH_PROGRAMS=\"${programs}\"")

# add_peer(<package> <file> <target>...) links the first of the targets that the package defines.
function(add_peer package file)
    find_package(${package} CONFIG QUIET)

    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            target_sources(bench_core PRIVATE peers/${file})
            target_link_libraries(bench_core PRIVATE ${target})
            add_program(${package} ${file} ${target})
            return()
        endif()
    endforeach()
    message(STATUS "Troupe: the benchmarks leave out ${package}, which is not installed")
endfunction()

add_peer(EnTT entt.cpp EnTT::EnTT)
add_peer(flecs flecs.cpp flecs::flecs_static flecs::flecs)

file(GLOB workloads CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" workloads/*.cpp)
set(space_workloads ${workloads})
list(FILTER space_workloads INCLUDE REGEX "/(growth|radius|transforms|trees)")
set(script_workloads ${workloads})
list(FILTER script_workloads INCLUDE REGEX "/(scripts|lua_update)")
set(player_workloads ${workloads})
list(FILTER player_workloads INCLUDE REGEX "/sprites")
list(REMOVE_ITEM workloads
    ${ecs_workloads} ${space_workloads} ${script_workloads} ${player_workloads})

add_library(bench_space OBJECT ${space_workloads})
configure_benchmark(bench_space)
target_link_libraries(bench_space PUBLIC troupe::space)

# These stop at a layer, so that tuning it does not rebuild every layer above.
add_executable(troupe_bench_ecs EXCLUDE_FROM_ALL)
target_link_libraries(troupe_bench_ecs PRIVATE bench_main bench_core)
add_executable(troupe_bench_space EXCLUDE_FROM_ALL)
target_link_libraries(troupe_bench_space PRIVATE bench_main bench_core bench_space)

find_package(simdjson QUIET)
add_executable(troupe_bench ${workloads})
configure_benchmark(troupe_bench)
target_include_directories(troupe_bench PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
target_link_libraries(troupe_bench PRIVATE
    bench_main bench_core bench_space
    $<TARGET_NAME_IF_EXISTS:troupe::scene>
    $<TARGET_NAME_IF_EXISTS:troupe::snapshot>
    $<TARGET_NAME_IF_EXISTS:troupe::script>
    $<TARGET_NAME_IF_EXISTS:troupe::runtime>
    $<TARGET_NAME_IF_EXISTS:simdjson::simdjson>)

# add_part(<name> <source>...) adds workloads to troupe_bench, and to a program of their own.
function(add_part name)
    add_library(bench_${name} OBJECT ${ARGN})
    configure_benchmark(bench_${name})
    target_include_directories(bench_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_link_libraries(troupe_bench PRIVATE bench_${name})

    add_executable(troupe_bench_${name} EXCLUDE_FROM_ALL)
    target_link_libraries(troupe_bench_${name} PRIVATE bench_main bench_${name})
endfunction()

if(TARGET troupe::runtime)
    enable_language(C)
    add_library(bench_bare SHARED scripts/bare.c)
    get_target_property(host_folder troupe_hosts HOST_FOLDER)

    add_part(scripts ${script_workloads})
    foreach(program IN ITEMS troupe_bench troupe_bench_scripts)
        add_dependencies(${program} troupe_hosts bench_bare)
    endforeach()
    target_link_libraries(bench_scripts PUBLIC
        troupe::runtime $<TARGET_NAME_IF_EXISTS:troupe_plain_lua>)
    target_compile_definitions(bench_scripts PRIVATE
        TROUPE_BENCH_SCRIPTS="${CMAKE_CURRENT_SOURCE_DIR}/scripts"
        TROUPE_BENCH_HOSTS="${host_folder}"
        TROUPE_BENCH_BARE_LIBRARY="$<TARGET_FILE:bench_bare>")
endif()

if(TARGET troupe::player AND player_workloads)
    add_part(player ${player_workloads})
    target_link_libraries(bench_player PUBLIC troupe::player)
    target_include_directories(bench_player PRIVATE "${PROJECT_SOURCE_DIR}/libs/player/src")
endif()

troupe_add_tests(bench bench_harness)
if(TROUPE_BUILD_TESTS)
    target_include_directories(bench_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    add_test(NAME bench.EveryContestantComputesTheSameResult COMMAND troupe_bench --quick)
    set_tests_properties(bench.EveryContestantComputesTheSameResult
        PROPERTIES LABELS bench TIMEOUT 300)
endif()
