# Defines httplib::httplib. Debian ships only a pkg-config file, whose flags change the library's
# classes and so must be used.
find_package(httplib CONFIG QUIET)

if(NOT TARGET httplib::httplib)
    find_package(PkgConfig QUIET)
    if(PkgConfig_FOUND)
        pkg_check_modules(CppHttplib QUIET IMPORTED_TARGET cpp-httplib)
    endif()
    if(CppHttplib_FOUND)
        add_library(httplib::httplib INTERFACE IMPORTED)
        target_link_libraries(httplib::httplib INTERFACE PkgConfig::CppHttplib)
        set(httplib_FOUND TRUE)
    endif()
endif()
