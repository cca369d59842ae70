find_package(Threads REQUIRED)
troupe_needs(troupe::script troupe::snapshot "troupe::snapshot")

troupe_add_layer(script)
target_link_libraries(troupe_script
    PUBLIC troupe::scene
    PRIVATE troupe::platform troupe::snapshot Threads::Threads)

# The build tree mirrors an installed one, so one relative path finds the hosts in both.
file(RELATIVE_PATH hosts_from_program
    "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}/troupe")
cmake_path(SET host_folder NORMALIZE "${PROJECT_BINARY_DIR}/bin/${hosts_from_program}")

# Inside another project, programs are wherever that project puts them.
set(search_path "${hosts_from_program}")
if(NOT PROJECT_IS_TOP_LEVEL)
    string(APPEND search_path ":${host_folder}")
endif()
target_compile_definitions(troupe_script PRIVATE "TROUPE_HOST_FOLDERS=\"${search_path}\"")

# A program that runs scripts depends on this, since it links no host.
add_custom_target(troupe_hosts ALL)
set_target_properties(troupe_hosts PROPERTIES
    HOST_FOLDER "${host_folder}"
    ABI_INCLUDE_FOLDER "${CMAKE_CURRENT_SOURCE_DIR}/include")

# troupe_add_host(<language> <source>...)
# Makes the plug-in troupe_host_<language>, which sees the C ABI and hosts/common alone.
function(troupe_add_host language)
    set(target troupe_host_${language})
    get_target_property(folder troupe_hosts HOST_FOLDER)

    add_library(${target} MODULE ${ARGN})
    troupe_configure(${target})
    target_link_libraries(${target} PRIVATE troupe_host_common)
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        SUFFIX ".so"
        OUTPUT_NAME ${language}
        LIBRARY_OUTPUT_DIRECTORY "$<1:${folder}>"
        CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)

    # A runtime's macros may use __FILE__, which would put the builder's folders into a package.
    target_compile_options(${target} PRIVATE "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
    add_dependencies(troupe_hosts ${target})

    if(TROUPE_INSTALL)
        install(TARGETS ${target} LIBRARY DESTINATION "${CMAKE_INSTALL_LIBDIR}/troupe")
    endif()
endfunction()

# troupe_embed_text(<target> <file>)
# Lets the target's sources write `#include "<file name>.inc"` for the file as a string literal.
function(troupe_embed_text target file)
    file(READ "${file}" text)
    cmake_path(GET file FILENAME name)
    file(CONFIGURE OUTPUT "embedded/${name}.inc" CONTENT "R\"embedded(@text@)embedded\"\n" @ONLY)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded")
endfunction()

file(GLOB sdk_texts CONFIGURE_DEPENDS src/sdk/text/*)
foreach(text IN LISTS sdk_texts)
    troupe_embed_text(troupe_script "${text}")
endforeach()
