# Plays for a long time, and checks that memory levels off. docs/soak.md gives the method.
#
# game/     the project that is played
# scripts/  its one script, and that script's helper, in each language

find_package(fmt QUIET)
troupe_needs("the soak" troupe::runtime "troupe::runtime")
troupe_needs("the soak" troupe::physics "troupe::physics")

include(CheckCXXSymbolExists)
check_cxx_symbol_exists(mallinfo2 malloc.h TROUPE_HAS_MALLINFO2)
if(NOT TROUPE_HAS_MALLINFO2)
    message(STATUS "Troupe: leaving out the soak, which needs glibc 2.33")
    return()
endif()

add_executable(troupe_soak churn.cpp game.cpp main.cpp memory.cpp)
troupe_configure(troupe_soak)
add_dependencies(troupe_soak troupe_hosts)
target_link_libraries(troupe_soak PRIVATE troupe::runtime fmt::fmt)
target_include_directories(troupe_soak PRIVATE ../support)
target_compile_definitions(troupe_soak PRIVATE TROUPE_SOAK="${CMAKE_CURRENT_SOURCE_DIR}")

# The time goes in the libraries.
target_compile_options(troupe_soak PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

function(add_soak name)
    add_test(NAME soak.${name} COMMAND troupe_soak --quick ${ARGN})
    set_tests_properties(soak.${name} PROPERTIES LABELS soak SKIP_RETURN_CODE 77 TIMEOUT 300)
endfunction()

add_soak(MemoryLevelsOff --reload-every 20)
add_soak(MemoryLevelsOffInOneEndlessScene --without scenes)
add_soak(MemoryLevelsOffWithScriptsTurnedOff --without scripts --frames 40000)

add_soak(ALeakOfOneSmallBlockInTwoFramesIsFound --without scripts --leak-every 2)
set_tests_properties(soak.ALeakOfOneSmallBlockInTwoFramesIsFound PROPERTIES
    PASS_REGULAR_EXPRESSION "heap +grew by [^\n]* still growing")
