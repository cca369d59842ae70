find_package(CLI11 QUIET)
find_package(fmt QUIET)
find_package(TBB QUIET)
troupe_needs("the troupe command" troupe::runtime "troupe::runtime")
troupe_needs("the troupe command" CLI11::CLI11 "CLI11 (Debian: libcli11-dev)")
troupe_needs("the troupe command" fmt::fmt "fmt (Debian: libfmt-dev)")
troupe_needs("the troupe command" TBB::tbb "oneTBB (Debian: libtbb-dev)")

# The project that `troupe new` makes is compiled in, so that the command works wherever it is put.
file(GLOB_RECURSE template_files CONFIGURE_DEPENDS
    RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}/template" template/*)

set(template_entries "")
foreach(path IN LISTS template_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "template/${path}")
    file(READ "template/${path}" text)
    string(APPEND template_entries "{\"${path}\", R\"template(${text})template\"},\n")
endforeach()
file(CONFIGURE OUTPUT generated/template_files.inc CONTENT "@template_entries@" @ONLY)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_executable(troupe_cli ${sources})
troupe_configure(troupe_cli)
set_target_properties(troupe_cli PROPERTIES OUTPUT_NAME troupe)
target_include_directories(troupe_cli PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
target_link_libraries(troupe_cli
    PRIVATE troupe::platform troupe::runtime CLI11::CLI11 fmt::fmt TBB::tbb)
if(TARGET troupe::player)
    target_link_libraries(troupe_cli PRIVATE troupe::player)
    target_compile_definitions(troupe_cli PRIVATE TROUPE_HAS_PLAYER)
endif()
if(TARGET troupe::remote)
    target_link_libraries(troupe_cli PRIVATE troupe::remote)
    target_compile_definitions(troupe_cli PRIVATE TROUPE_HAS_REMOTE)
endif()
if(TARGET troupe_hosts)
    add_dependencies(troupe_cli troupe_hosts)
endif()

# It only parses arguments, once, and optimising CLI11 fully is the slowest step of the whole build.
# Not -O0: the linker takes this file's copies of std::string's members for the whole program.
set_source_files_properties(src/main.cpp PROPERTIES
    COMPILE_DEFINITIONS TROUPE_VERSION="${PROJECT_VERSION}"
    COMPILE_OPTIONS $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release>>:-O1>)

if(TROUPE_INSTALL)
    install(TARGETS troupe_cli)
endif()
