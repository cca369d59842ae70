list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
find_package(fmt QUIET)
find_package(httplib QUIET)
find_package(Threads REQUIRED)
troupe_needs(troupe::remote troupe::runtime "troupe::runtime")
troupe_needs(troupe::remote httplib::httplib "cpp-httplib (Debian: libcpp-httplib-dev)")

troupe_add_layer(remote)
target_link_libraries(troupe_remote
    PUBLIC troupe::runtime
    PRIVATE troupe::platform fmt::fmt httplib::httplib Threads::Threads)
if(TARGET troupe::player)
    target_link_libraries(troupe_remote PRIVATE troupe::player)
endif()

target_compile_definitions(troupe_remote PRIVATE
    TROUPE_REMOTE_DRAWS=$<TARGET_EXISTS:troupe::player>
    TROUPE_VERSION="${PROJECT_VERSION}")

# Nothing here is in a hot loop.
target_compile_options(troupe_remote PRIVATE
    $<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release>>:-O1>)

file(GLOB templates CONFIGURE_DEPENDS templates/*)
foreach(template IN LISTS templates)
    troupe_embed_text(troupe_remote "${template}")
endforeach()

if(TROUPE_INSTALL)
    install(DIRECTORY cmake/ DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/troupe/modules")
endif()

troupe_add_tests(remote troupe::remote httplib::httplib)
