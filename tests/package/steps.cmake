# The steps that the scenarios are made of. They work in the folder `scratch`.

# Unoptimised unity builds are the quickest to compile.
set(common -G "${generator}" -D "CMAKE_CXX_COMPILER=${compiler}" -D CMAKE_BUILD_TYPE=None
    -D CMAKE_UNITY_BUILD=ON -D CMAKE_UNITY_BUILD_BATCH_SIZE=0 --no-warn-unused-cli)

# A machine with only a compiler and CMake: no search finds anything outside the scratch folder.
set(bare -D "CMAKE_FIND_ROOT_PATH=${scratch}" -D CMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    -D CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -D CMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
    -D CMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

# However a scenario installs Troupe, it then moves it here.
set(prefix "${scratch}/moved")
set(troupe "${prefix}/bin/troupe")
set(installed -D way=package -D "CMAKE_PREFIX_PATH=${prefix}")

set(game -S "${scratch}/game" -B "${scratch}/game/build" ${common})
set(url "file://${scratch}/troupe.git")

# run(<command>...) must succeed, and sets `output`.
function(run)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}"
        OUTPUT_VARIABLE output ECHO_OUTPUT_VARIABLE COMMAND_ERROR_IS_FATAL ANY)
    set(output "${output}" PARENT_SCOPE)
endfunction()

function(expect text pattern)
    if(NOT text MATCHES "${pattern}")
        message(FATAL_ERROR "Expected \"${pattern}\" in: ${text}")
    endif()
endfunction()

# expect_failure(<pattern of its errors> <command>...) sets `output`.
function(expect_failure reason)
    execute_process(COMMAND ${ARGN} WORKING_DIRECTORY "${scratch}"
        RESULT_VARIABLE status OUTPUT_VARIABLE output ERROR_VARIABLE errors)
    expect("${errors}" "${reason}")
    expect("${status}" "^1$")
    set(output "${output}" PARENT_SCOPE)
endfunction()

# Commits the sources, as they are now, to a repository at `url`.
function(publish)
    set(repository "${git}" "--git-dir=${scratch}/troupe.git" -c core.compression=0
        -c user.name=Troupe -c user.email=troupe@example.invalid -c commit.gpgsign=false)
    run(${repository} init --quiet --bare --initial-branch=main)

    file(RELATIVE_PATH build "${source}" "${built}")
    file(WRITE "${scratch}/troupe.git/info/exclude" "/${build}/\n")
    run(${repository} -C "${source}" --work-tree=. add --all)
    run(${repository} -C "${source}" --work-tree=. commit --quiet --no-verify --message Troupe)
endfunction()

function(install_and_move build)
    run(${CMAKE_COMMAND} --install "${build}" --prefix "${scratch}/prefix")
    file(RENAME "${scratch}/prefix" "${prefix}")
endfunction()

# pack(<CPack generator> <extension>) sets `archive`.
function(pack kind extension)
    run(${CMAKE_CPACK_COMMAND} --config "${built}/CPackConfig.cmake" -G ${kind} -B "${scratch}")
    file(REMOVE_RECURSE "${scratch}/_CPack_Packages")
    file(GLOB archive "${scratch}/troupe*.${extension}")
    set(archive "${archive}" PARENT_SCOPE)
endfunction()

# play(<CMake option>...) builds the game and runs it.
function(play)
    file(REMOVE_RECURSE "${scratch}/game/build")
    run(${CMAKE_COMMAND} ${game} ${ARGN})
    run(${CMAKE_COMMAND} --build "${scratch}/game/build")
    run("${scratch}/game/build/game")
endfunction()

function(expect_refusal reason)
    file(REMOVE_RECURSE "${scratch}/game/build")
    expect_failure("${reason}" ${CMAKE_COMMAND} ${game} ${ARGN})
endfunction()

# ask_pkg_config(<variable> <argument>...)
function(ask_pkg_config variable)
    run(${CMAKE_COMMAND} -E env
        --modify "PKG_CONFIG_PATH=path_list_prepend:${prefix}/${libdir}/pkgconfig"
        "${pkg_config}" ${ARGN})
    separate_arguments(words UNIX_COMMAND "${output}")
    set(${variable} ${words} PARENT_SCOPE)
endfunction()

# Builds the game with the compiler alone, and runs it.
function(play_through_pkg_config layer)
    ask_pkg_config(flags --cflags --libs troupe-${layer})
    ask_pkg_config(hosts --variable=hostdir troupe-${layer})
    run("${compiler}" -std=c++20 game/${layer}.cpp -o by_hand ${flags}
        "-DGAME_HOST_FOLDER=\"${hosts}\"" "-Wl,-rpath,${prefix}/${libdir}")
    run("${scratch}/by_hand")
endfunction()

# What a new user does first.
function(make_and_win_a_game)
    run("${troupe}" new first)
    run("${troupe}" check first --strict)
    run("${troupe}" run first --headless --input first/demo.input.json --frames 600)
    expect("${output}" "You win!")

    file(READ "${scratch}/first/sdk/scene.schema.json" schema)
    expect("${schema}" "Transform2D")
endfunction()
