troupe_needs("the Python host" troupe::script "troupe::script")

# find_package(Python3) would follow the first `python3` on the PATH, which often has no shared
# library, and none of the system's packages.
find_package(Threads REQUIRED)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(PythonEmbed QUIET IMPORTED_TARGET python3-embed>=3.11)
endif()
troupe_needs("the Python host" PkgConfig::PythonEmbed "pkg-config and python3-dev, 3.11 or later")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
troupe_add_host(python ${sources})
target_link_libraries(troupe_host_python PRIVATE PkgConfig::PythonEmbed Threads::Threads)
target_compile_options(troupe_host_python PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-fno-plt>)
set_target_properties(troupe_host_python PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

# The package is part of the plug-in, which therefore needs no files beside it.
file(GLOB package CONFIGURE_DEPENDS src/troupe_host/*.py)
set(rows "")
foreach(file IN LISTS package)
    troupe_embed_text(troupe_host_python "${file}")
    cmake_path(GET file STEM name)
    string(APPEND rows "{\"${name}\",\n#include \"${name}.py.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/package_files.inc CONTENT "@rows@" @ONLY)

if(NOT TROUPE_BUILD_TESTS)
    return()
endif()

# These link Python too, to play a program that has started it already.
troupe_add_tests(python troupe::runtime PkgConfig::PythonEmbed Threads::Threads)
add_dependencies(python_tests troupe_host_python)
target_include_directories(python_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
target_compile_definitions(python_tests PRIVATE TROUPE_PYTHON_PREFIX="${PythonEmbed_PREFIX}")

# The rest are Python: some run inside a world, and some run the command.
if(TROUPE_BUILD_COMMAND)
    add_test(NAME python.inside
        COMMAND troupe_cli run "${CMAKE_CURRENT_SOURCE_DIR}/tests/inside" --headless --frames 0)
    add_test(NAME python.command
        COMMAND "${PythonEmbed_PREFIX}/bin/python${PythonEmbed_VERSION}" -B
            "${CMAKE_CURRENT_SOURCE_DIR}/tests/command_test.py" $<TARGET_FILE:troupe_cli>)
    set_tests_properties(python.inside python.command PROPERTIES LABELS python TIMEOUT 600)
endif()
