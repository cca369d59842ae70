list(APPEND CMAKE_MODULE_PATH "${CMAKE_CURRENT_SOURCE_DIR}/cmake")
foreach(package IN ITEMS epoxy fmt SDL2 SDL2_mixer stb TinyGLTF ZLIB zstd)
    find_package(${package} QUIET)
endforeach()

troupe_needs(troupe::player troupe::scene "troupe::scene")
troupe_needs(troupe::player SDL2::SDL2 "SDL2 (Debian: libsdl2-dev)")
troupe_needs(troupe::player SDL2_mixer::SDL2_mixer "SDL2_mixer (Debian: libsdl2-mixer-dev)")
troupe_needs(troupe::player epoxy::epoxy "libepoxy (Debian: libepoxy-dev)")
troupe_needs(troupe::player stb::stb "stb (Debian: libstb-dev)")
troupe_needs(troupe::player TinyGLTF::TinyGLTF "tinygltf (Debian: libtinygltf-dev)")
troupe_needs(troupe::player ZLIB::ZLIB "zlib (Debian: zlib1g-dev)")
troupe_needs(troupe::player zstd::libzstd_shared "zstd (Debian: libzstd-dev)")

troupe_add_layer(player)
target_link_libraries(troupe_player
    PUBLIC troupe::scene
    PRIVATE
        epoxy::epoxy fmt::fmt SDL2::SDL2 SDL2_mixer::SDL2_mixer stb::stb TinyGLTF::TinyGLTF
        ZLIB::ZLIB zstd::libzstd_shared)

# Otherwise EGL's header brings in Xlib's, with macros such as None and Status.
target_compile_definitions(troupe_player PRIVATE EGL_NO_X11)

if(TROUPE_INSTALL)
    install(DIRECTORY cmake/ DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/troupe/modules")
endif()

troupe_add_tests(player
    troupe::player troupe::snapshot epoxy::epoxy SDL2::SDL2 stb::stb ZLIB::ZLIB
    zstd::libzstd_shared)
if(TARGET player_tests)
    target_include_directories(player_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")
    target_compile_definitions(player_tests PRIVATE TROUPE_SOURCE="${PROJECT_SOURCE_DIR}")
endif()
