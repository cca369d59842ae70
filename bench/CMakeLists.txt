# harness/ measures and reports. workloads/ has a file for each family of workloads, with Troupe's
# entry and its baselines. peers/ has a file for each other library, built when it is installed.

find_package(fmt QUIET)
troupe_needs("the benchmarks" troupe::space "troupe::space")
troupe_needs("the benchmarks" fmt::fmt "fmt (Debian: libfmt-dev)")

file(GLOB sources CONFIGURE_DEPENDS harness/*.cpp workloads/*.cpp)
add_executable(troupe_bench ${sources})
troupe_configure(troupe_bench)
target_include_directories(troupe_bench PRIVATE .)
target_link_libraries(troupe_bench PRIVATE
    fmt::fmt troupe::space
    $<TARGET_NAME_IF_EXISTS:troupe::scene>
    $<TARGET_NAME_IF_EXISTS:troupe::script>
    $<TARGET_NAME_IF_EXISTS:troupe::runtime>)

# Every contestant's loops get all that the processor has. Troupe's libraries are built as shipped.
include(CheckCXXCompilerFlag)
check_cxx_compiler_flag(-march=native TROUPE_HAS_MARCH_NATIVE)
if(TROUPE_HAS_MARCH_NATIVE)
    target_compile_options(troupe_bench PRIVATE -march=native)
endif()

# add_peer(<package> <file> <target>...) links the first of the targets that the package defines.
function(add_peer package file)
    find_package(${package} CONFIG QUIET)

    foreach(target IN LISTS ARGN)
        if(TARGET ${target})
            target_sources(troupe_bench PRIVATE peers/${file})
            target_link_libraries(troupe_bench PRIVATE ${target})
            return()
        endif()
    endforeach()
    message(STATUS "Troupe: the benchmarks leave out ${package}, which is not installed")
endfunction()

add_peer(EnTT entt.cpp EnTT::EnTT)
add_peer(flecs flecs.cpp flecs::flecs_static flecs::flecs)

if(TROUPE_BUILD_TESTS)
    add_test(NAME bench.EveryContestantComputesTheSameResult COMMAND troupe_bench --quick)
    set_tests_properties(bench.EveryContestantComputesTheSameResult
        PROPERTIES LABELS bench TIMEOUT 300)
endif()
