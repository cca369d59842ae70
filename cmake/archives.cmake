# Sets CPack up to make a tarball of the installed tree, and a .deb where dpkg's tools are at hand.

set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_GENERATOR TGZ)
set(CPACK_PACKAGE_CONTACT "The Troupe authors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
string(TOLOWER "troupe-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR}"
    CPACK_PACKAGE_FILE_NAME)

set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_IGNORE_FILES "/\\.git/" "/build/" "/node_modules/" "/__pycache__/")

set(CPACK_PRE_BUILD_SCRIPTS "${CMAKE_CURRENT_LIST_DIR}/before_packing.cmake")
set(CPACK_TROUPE_BINDIR "${CMAKE_INSTALL_BINDIR}")
set(CPACK_TROUPE_LIBDIR "${CMAKE_INSTALL_LIBDIR}")
list(JOIN missing_notices ", " CPACK_TROUPE_MISSING_NOTICES)

find_program(TROUPE_SHLIBDEPS dpkg-shlibdeps)
if(TROUPE_SHLIBDEPS)
    list(APPEND CPACK_GENERATOR DEB)
    set(CPACK_TROUPE_SHLIBDEPS "${TROUPE_SHLIBDEPS}")
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "\
The troupe command, which checks, plays and edits games made of JSON scenes
and scripts, and the C++20 libraries that it is built from.")

# before_packing.cmake adds the libraries that are linked. These are found at run time.
if(TARGET troupe_cli AND TARGET troupe::player)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS
        "libegl1, libgl1, libgl1-mesa-dri, fonts-dejavu-core | fonts-liberation")
endif()

# PHP's library has no version in its name, so dpkg-shlibdeps cannot tell its package.
if(TARGET troupe_host_php)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libphp8.2-embed)
endif()

# What scripts are compiled with, and what a C++ game links.
set(suggested_for_host_python python3-numpy)
set(suggested_for_host_java default-jdk-headless)
set(suggested_for_host_csharp dotnet-sdk-10.0)
set(suggested_for_ecs g++)
set(suggested_for_space libglm-dev libhwy-dev)
set(suggested_for_scene libfmt-dev libsimdjson-dev)
set(suggested_for_snapshot libzstd-dev)
set(suggested_for_physics libbox2d-dev)
set(suggested_for_player
    libepoxy-dev libsdl2-dev libsdl2-mixer-dev libstb-dev libtinygltf-dev zlib1g-dev)
set(suggested_for_remote libcpp-httplib-dev pkgconf)

get_property(layers GLOBAL PROPERTY TROUPE_LAYERS)
set(suggested "")
foreach(part IN LISTS layers ITEMS host_python host_java host_csharp)
    if(TARGET troupe_${part})
        list(APPEND suggested ${suggested_for_${part}})
    endif()
endforeach()
list(JOIN suggested ", " CPACK_DEBIAN_PACKAGE_SUGGESTS)

include(CPack)
