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
target_link_libraries(troupe_host_python
    PRIVATE PkgConfig::PythonEmbed Threads::Threads ${CMAKE_DL_LIBS})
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
