# Runs the function that `scenario` names, in a temporary folder that is kept if it fails.
cmake_minimum_required(VERSION 3.25)

execute_process(COMMAND mktemp -d -t troupe-${scenario}.XXXXXX
    OUTPUT_VARIABLE scratch OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
file(REAL_PATH "${scratch}" scratch)
file(COPY "${CMAKE_CURRENT_LIST_DIR}/game" DESTINATION "${scratch}")
message(STATUS "Working in ${scratch}")

set(ENV{TROUPE_CACHE} "${scratch}/cache")
unset(ENV{TROUPE_HOST_PATH})

# Under ccache, the folder's name is then no reason to compile again.
set(ENV{CCACHE_BASEDIR} "${scratch}")
unset(ENV{CCACHE_DEPEND})

include("${CMAKE_CURRENT_LIST_DIR}/steps.cmake")

function(scenario_subdirectory)
    play(-D way=subdirectory -D "troupe_source=${source}" ${bare})
endfunction()

function(scenario_fetch)
    publish()
    play(-D way=fetch -D "troupe_url=${url}" -D "GIT_EXECUTABLE=${git}" ${bare})
endfunction()

function(scenario_install)
    run(${CMAKE_COMMAND} -S "${source}" -B troupe ${common} ${bare})
    run(${CMAKE_COMMAND} --build troupe)
    install_and_move(troupe)

    play(${installed} ${bare})
    expect_refusal("There is no troupe::space here" ${installed} -D layer=space)
endfunction()

# With the least that the command can be built from, and so also a test of leaving parts out.
function(scenario_clone)
    publish()
    run("${git}" clone --quiet "${url}" clone)
    run(${CMAKE_COMMAND} -S clone -B clone/build ${common} -D TROUPE_HOSTS=lua
        -D CMAKE_INSTALL_LIBDIR=${libdir}
        -D CMAKE_DISABLE_FIND_PACKAGE_box2d=ON -D CMAKE_DISABLE_FIND_PACKAGE_SDL2=ON
        -D CMAKE_DISABLE_FIND_PACKAGE_httplib=ON -D CMAKE_DISABLE_FIND_PACKAGE_Luau=ON)
    run(${CMAKE_COMMAND} --build clone/build)
    install_and_move(clone/build)
    file(REMOVE_RECURSE "${scratch}/clone")

    make_and_win_a_game()
    play(${installed} -D layer=runtime)
    play_through_pkg_config(ecs)
endfunction()

function(scenario_tarball)
    pack(TGZ tar.gz)
    file(ARCHIVE_EXTRACT INPUT "${archive}" DESTINATION "${scratch}")
    string(REGEX REPLACE "\\.tar\\.gz$" "" unpacked "${archive}")
    file(RENAME "${unpacked}" "${prefix}")

    make_and_win_a_game()
    play_through_pkg_config(runtime)

    if(EXISTS "${prefix}/${libdir}/troupe/javascript.so")
        file(READ "${prefix}/share/doc/troupe/notices/quickjs.txt" notice)
        expect("${notice}" "Copyright.*Permission is hereby granted.*THE SOFTWARE.\n \\*/\n$")
    endif()

    # A layer's module brings all that any part of the layer needs.
    file(WRITE "${scratch}/empty.cpp" "int main() {}\n")
    file(GLOB modules "${prefix}/${libdir}/pkgconfig/*.pc")
    foreach(module IN LISTS modules)
        string(REGEX REPLACE ".*/troupe-(.*)\\.pc" "\\1" layer "${module}")
        ask_pkg_config(flags --libs troupe-${layer})
        run("${compiler}" empty.cpp -o whole
            -Wl,--whole-archive -ltroupe_${layer} -Wl,--no-whole-archive ${flags})
    endforeach()

    run(find "${prefix}" -lname "/*")
    expect("${output}" "^$")

    load_cache("${built}" READ_WITH_PREFIX "" CMAKE_BUILD_TYPE TROUPE_DOTNET_PROGRAM)

    # The checkout's path alone can be too short to search for: /troupe is part of lib/troupe.
    set(paths -e "${built}/")
    foreach(folder IN ITEMS apps cmake hosts libs)
        list(APPEND paths -e "${source}/${folder}")
    endforeach()
    if(TROUPE_DOTNET_PROGRAM)
        file(REAL_PATH "${TROUPE_DOTNET_PROGRAM}" dotnet)
        cmake_path(GET dotnet PARENT_PATH dotnet)
        if(NOT dotnet MATCHES "^/usr/")
            list(APPEND paths -e "${dotnet}")
        endif()
    endif()

    # The static libraries of a debug build name their sources, as they should.
    if(NOT CMAKE_BUILD_TYPE STREQUAL "Release")
        list(APPEND paths --exclude=*.a)
    endif()
    execute_process(COMMAND grep -r -l -F ${paths} "${prefix}"
        RESULT_VARIABLE status OUTPUT_VARIABLE culprits)
    expect("${status}${culprits}" "^1$")
endfunction()

function(scenario_deb)
    pack(DEB deb)
    run(dpkg-deb --field "${archive}" Depends)
    expect("${output}" "libstdc\\+\\+.*liblua|liblua.*libstdc\\+\\+")
    if(output MATCHES "python|php|luajit|jdk")
        message(FATAL_ERROR "It depends on an optional language: ${output}")
    endif()
    run(dpkg-deb --field "${archive}" Recommends)
    expect("${output}" "libpython")
    if(EXISTS "${built}/${libdir}/troupe/php.so")
        expect("${output}" "libphp")
    endif()

    run(dpkg-deb --extract "${archive}" root)
    file(RENAME "${scratch}/root/usr" "${prefix}")
    make_and_win_a_game()

    # Found as it may be on Debian, where /lib is a link to /usr/lib.
    file(CREATE_LINK "${prefix}/lib" "${scratch}/root/lib" SYMBOLIC)
    play(-D way=package -D "CMAKE_PREFIX_PATH=${scratch}/root" -D layer=runtime)
endfunction()

function(scenario_components)
    install_and_move("${built}")

    play(${installed} -D layer=space)
    play(${installed} ${bare})
    expect_refusal("troupe::space needs these packages: glm, hwy"
        ${installed} ${bare} -D layer=space)
endfunction()

function(scenario_player)
    install_and_move("${built}")
    play(${installed} -D layer=player)
endfunction()

function(scenario_remote)
    install_and_move("${built}")
    play(${installed} -D layer=remote)
endfunction()

function(scenario_languages)
    install_and_move("${built}")
    set(guests "${troupe}" run "${prefix}/share/doc/troupe/examples/languages" --headless)
    run(${guests})

    # Without one host, the scene that needs it says what to install, and the others still run.
    file(REMOVE "${prefix}/${libdir}/troupe/python.so")
    expect_failure("guest.py: error: cannot run Python scripts: .* install python3-dev" ${guests})
    expect("${output}" "Lua, PHP\n")
endfunction()

function(scenario_runtimes)
    install_and_move("${built}")

    # The host now asks for a library that no machine has.
    run(sed -i s/libpython3/libpython0/g "${prefix}/${libdir}/troupe/python.so")
    file(WRITE "${scratch}/game/hello/greet.py" "")
    run(sed -i s/greet.lua/greet.py/ game/hello/main.scene.json)
    expect_failure("cannot run Python scripts: libpython0.*; install their runtime"
        "${troupe}" run game/hello/main.scene.json --headless --frames 1)

    # An empty file hides the system's library of that name.
    file(TOUCH "${scratch}/libGL.so.1" "${scratch}/libOpenGL.so.0")
    run("${troupe}" new first)
    expect_failure("there is no OpenGL library .*libgl1"
        ${CMAKE_COMMAND} -E env --modify "LD_LIBRARY_PATH=path_list_prepend:${scratch}"
        "${troupe}" run first --headless --frames 1 --screenshot first.png)
endfunction()

cmake_language(CALL scenario_${scenario})
file(REMOVE_RECURSE "${scratch}")
