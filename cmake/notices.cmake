# Installs the licences of others' code that is compiled into ours, from where the build found it.
# `missing_notices` lists those that could not be found, and CPack warns of them.

set(notices "${CMAKE_INSTALL_DATAROOTDIR}/doc/troupe/notices")
set(missing_notices "")

# troupe_install_notice(<target that holds the code> <name> <file, or pattern of files>...)
# Installs the first that exists.
function(troupe_install_notice target name)
    if(NOT TARGET ${target})
        return()
    endif()

    foreach(pattern IN LISTS ARGN)
        file(GLOB files "${pattern}")
        if(files)
            list(GET files 0 file)
            file(REAL_PATH "${file}" file)
            install(FILES "${file}" DESTINATION "${notices}" RENAME ${name}.txt)
            return()
        endif()
    endforeach()
    set(missing_notices ${missing_notices} ${name} PARENT_SCOPE)
endfunction()

# troupe_install_system_notice(<target> <name> <Debian package>)
macro(troupe_install_system_notice target name package)
    troupe_install_notice(${target} ${name}
        /usr/share/doc/${package}/copyright /usr/share/licenses/${name}/*)
endmacro()

# Libraries with code in their headers.
troupe_install_system_notice(troupe_space glm libglm-dev)
troupe_install_system_notice(troupe_space highway libhwy-dev)
troupe_install_system_notice(troupe_scene fmt libfmt-dev)
troupe_install_system_notice(troupe_scene simdjson libsimdjson-dev)
troupe_install_system_notice(troupe_snapshot xxhash libxxhash-dev)
troupe_install_system_notice(troupe_physics box2d libbox2d-dev)
troupe_install_system_notice(troupe_player stb libstb-dev)
troupe_install_system_notice(troupe_player tinygltf libtinygltf-dev)
troupe_install_system_notice(troupe_remote cpp-httplib libcpp-httplib-dev)
troupe_install_system_notice(troupe_cli cli11 libcli11-dev)
troupe_install_system_notice(troupe_cli onetbb libtbb-dev)

# Debian's notices cite this one and do not repeat it.
troupe_install_notice(troupe_space Apache-2.0
    /usr/share/common-licenses/Apache-2.0 /usr/share/licenses/spdx/Apache-2.0.txt)

# From Luau's sources, or from a prefix.
troupe_install_notice(troupe_host_luau luau
    "${Luau_VM_HEADERS}/../../LICENSE.txt" "${Luau_VM_HEADERS}/../share/doc/luau/LICENSE.txt")
troupe_install_notice(troupe_host_luau luau-lua "${Luau_VM_HEADERS}/../../lua_LICENSE.txt"
    "${Luau_VM_HEADERS}/../share/doc/luau/lua_LICENSE.txt")

# QuickJS installs no licence, but its header opens with the whole text.
if(TARGET troupe_host_javascript)
    file(READ "${TROUPE_QUICKJS_INCLUDE}/quickjs.h" text LIMIT 4096)
    string(REGEX REPLACE "\\*/.*" "*/\n" text "${text}")
    file(CONFIGURE OUTPUT notices/quickjs.txt CONTENT "@text@" @ONLY)
    troupe_install_notice(troupe_host_javascript quickjs
        "${PROJECT_BINARY_DIR}/notices/quickjs.txt")
endif()

# troupe_list_npm_packages(<folder>) adds to `packages` those that the folder's package depends on.
function(troupe_list_npm_packages folder)
    file(READ "${folder}/package.json" manifest)
    string(JSON count ERROR_VARIABLE absent LENGTH "${manifest}" dependencies)

    while(count GREATER 0)
        math(EXPR count "${count} - 1")
        string(JSON name MEMBER "${manifest}" dependencies ${count})

        # Vite builds the page, and is not in it.
        if(NOT name IN_LIST packages AND NOT name STREQUAL "vite")
            list(APPEND packages ${name})
            troupe_list_npm_packages("${editor}/node_modules/${name}")
        endif()
    endwhile()
    set(packages ${packages} PARENT_SCOPE)
endfunction()

if(TARGET troupe_editor)
    set(editor "${PROJECT_SOURCE_DIR}/apps/editor")
    set(packages "")
    troupe_list_npm_packages("${editor}")

    foreach(package IN LISTS packages)
        string(REGEX REPLACE "^@(.*)/" "\\1-" name ${package})
        troupe_install_notice(troupe_editor ${name} "${editor}/node_modules/${package}/LICEN[CS]E*")
    endforeach()
endif()
