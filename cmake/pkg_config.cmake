# Installs troupe-<layer>.pc for each layer. As in the CMake package, what a layer needs is read off
# its target.

# troupe_module_of(<variable> <target>)
# Most libraries give their pkg-config module the name of their CMake package, in lower case.
function(troupe_module_of variable target)
    set(module_httplib cpp-httplib)
    set(module_hwy libhwy)
    set(module_SDL2_mixer SDL2_mixer)
    set(module_zstd libzstd)

    string(REGEX REPLACE "::.*" "" package "${target}")
    if(target MATCHES "^troupe::(.*)")
        set(module "troupe-${CMAKE_MATCH_1} = ${PROJECT_VERSION}")
    elseif(DEFINED module_${package})
        set(module ${module_${package}})
    else()
        string(TOLOWER ${package} module)
    endif()
    set(${variable} "${module}" PARENT_SCOPE)
endfunction()

function(troupe_install_module layer)
    get_property(libraries TARGET troupe_${layer} PROPERTY INTERFACE_LINK_LIBRARIES)
    list(TRANSFORM libraries REPLACE "^\\$<LINK_ONLY:(.*)>$" "\\1")
    list(FILTER libraries EXCLUDE REGEX "^\\$<BUILD_INTERFACE:")

    set(requires "")
    set(libs "")
    foreach(library IN LISTS libraries)
        if(library STREQUAL "Threads::Threads")
            list(APPEND libs -pthread)
        elseif(library MATCHES "::")
            troupe_module_of(module ${library})
            list(APPEND requires "${module}")
        else()
            list(APPEND libs -l${library})
        endif()
    endforeach()

    get_property(cflags TARGET troupe_${layer} PROPERTY INTERFACE_COMPILE_DEFINITIONS)
    list(TRANSFORM cflags PREPEND -D)

    list(JOIN requires ", " requires)
    list(JOIN libs " " libs)
    list(JOIN cflags " " cflags)
    file(RELATIVE_PATH headers_from_libraries
        "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")

    set(file "${PROJECT_BINARY_DIR}/pkgconfig/troupe-${layer}.pc")
    configure_file(cmake/troupe.pc.in "${file}" @ONLY)
    install(FILES "${file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endfunction()

get_property(layers GLOBAL PROPERTY TROUPE_LAYERS)
foreach(layer IN LISTS layers)
    troupe_install_module(${layer})
endforeach()
