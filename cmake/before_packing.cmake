# CPack runs this between installing the tree and packing it.

set(tree "${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}")
set(libraries "${tree}/${CPACK_TROUPE_LIBDIR}")
set(hosts "${libraries}/troupe")

# These are of use only on the machine that built them.
file(REMOVE "${hosts}/csharp/dotnet" "${hosts}/java/jdk" "${hosts}/java/compiler.jsa")

if(CPACK_TROUPE_MISSING_NOTICES)
    message(WARNING "Before passing this package on, add the licences that were not found: "
        "${CPACK_TROUPE_MISSING_NOTICES}")
endif()

if(NOT CPACK_GENERATOR STREQUAL "DEB")
    return()
endif()

if(NOT CPACK_TROUPE_SHLIBDEPS)
    message(FATAL_ERROR "A .deb needs dpkg-shlibdeps: install dpkg-dev, and configure again")
endif()

file(COPY_FILE "${CPACK_RESOURCE_FILE_LICENSE}" "${tree}/share/doc/troupe/copyright")

# CPack's own search would make every language's runtime a dependency. Only Lua 5.4 is one, since
# `troupe new` writes Lua. The others are recommended.
file(GLOB needed
    "${tree}/${CPACK_TROUPE_BINDIR}/troupe" "${libraries}/libtroupe_*.so" "${hosts}/lua54.so")
file(GLOB optional "${hosts}/*.so")
list(REMOVE_ITEM optional "${hosts}/lua54.so" "${hosts}/php.so")
if(NOT needed AND NOT optional)
    return()
endif()

# It expects to be run in a source package, and knows our own shared layers by the DEBIAN folder.
file(WRITE "${CPACK_TOPLEVEL_DIRECTORY}/debian/control" "")
file(MAKE_DIRECTORY "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")
execute_process(
    COMMAND "${CPACK_TROUPE_SHLIBDEPS}" -O --warnings=0
        -dDepends ${needed} -dRecommends ${optional}
    WORKING_DIRECTORY "${CPACK_TOPLEVEL_DIRECTORY}"
    OUTPUT_VARIABLE fields
    COMMAND_ERROR_IS_FATAL ANY)
file(REMOVE_RECURSE "${CPACK_TEMPORARY_DIRECTORY}/DEBIAN")

foreach(field IN ITEMS Depends Recommends)
    string(TOUPPER "CPACK_DEBIAN_PACKAGE_${field}" variable)
    if(fields MATCHES "shlibs:${field}=([^\n]+)")
        string(JOIN ", " ${variable} "${CMAKE_MATCH_1}" ${${variable}})
    endif()
endforeach()
