cmake_minimum_required(VERSION 3.25)

# Unoptimised unity builds keep these tests to seconds.
set(common -G "${generator}" -D "CMAKE_CXX_COMPILER=${compiler}" -D CMAKE_BUILD_TYPE=None
    -D CMAKE_UNITY_BUILD=ON -D CMAKE_UNITY_BUILD_BATCH_SIZE=0 --no-warn-unused-cli)

# A machine with only a compiler and CMake: no search finds anything outside the scratch folder.
set(bare -D "CMAKE_FIND_ROOT_PATH=${scratch}" -D CMAKE_FIND_ROOT_PATH_MODE_PACKAGE=ONLY
    -D CMAKE_FIND_ROOT_PATH_MODE_LIBRARY=ONLY -D CMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY
    -D CMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON)

set(game -S "${CMAKE_CURRENT_LIST_DIR}/game" -B "${scratch}/game" ${common})
set(installed -D way=package -D "CMAKE_PREFIX_PATH=${scratch}/moved")

function(run)
    execute_process(COMMAND ${ARGN} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

function(play)
    file(REMOVE_RECURSE "${scratch}/game")
    run(${CMAKE_COMMAND} ${game} ${ARGN})
    run(${CMAKE_COMMAND} --build "${scratch}/game")
    run("${scratch}/game/game")
endfunction()

function(expect_refusal reason)
    file(REMOVE_RECURSE "${scratch}/game")
    execute_process(COMMAND ${CMAKE_COMMAND} ${game} ${ARGN}
        RESULT_VARIABLE failed ERROR_VARIABLE errors OUTPUT_QUIET)

    if(NOT failed OR NOT errors MATCHES "${reason}")
        message(FATAL_ERROR "Expected a refusal that says \"${reason}\", and got: ${errors}")
    endif()
endfunction()

# An installed package must work wherever it is moved.
function(install_and_move build)
    run(${CMAKE_COMMAND} --install "${build}" --prefix "${scratch}/prefix")
    file(RENAME "${scratch}/prefix" "${scratch}/moved")
endfunction()

file(REMOVE_RECURSE "${scratch}")

if(scenario STREQUAL "install")
    run(${CMAKE_COMMAND} -S "${source}" -B "${scratch}/troupe" ${common} ${bare})
    run(${CMAKE_COMMAND} --build "${scratch}/troupe")
    install_and_move("${scratch}/troupe")

    play(${installed} ${bare})
    expect_refusal("There is no troupe::space here" ${installed} -D layer=space)
elseif(scenario STREQUAL "components")
    install_and_move("${built}")

    play(${installed} -D layer=space)
    play(${installed} ${bare})
    expect_refusal("troupe::space needs these packages: glm, hwy"
        ${installed} ${bare} -D layer=space)
elseif(scenario STREQUAL "player")
    install_and_move("${built}")

    play(${installed} -D layer=player)
elseif(scenario STREQUAL "scripts")
    install_and_move("${built}")

    play(${installed} -D layer=runtime)
    run("${scratch}/moved/bin/troupe" run "${CMAKE_CURRENT_LIST_DIR}/game/hello/main.scene.json"
        --headless --frames 1)
elseif(scenario STREQUAL "languages")
    install_and_move("${built}")
    set(ENV{TROUPE_CACHE} "${scratch}/cache")
    set(guests "${scratch}/moved/bin/troupe" run "${source}/examples/languages" --headless)
    run(${guests})

    # Without one host, the scene that needs it says what to install, and the others still run.
    file(GLOB_RECURSE host "${scratch}/moved/python.so")
    file(REMOVE ${host})
    execute_process(COMMAND ${guests} RESULT_VARIABLE status OUTPUT_VARIABLE out ERROR_VARIABLE err)

    if(NOT status EQUAL 1 OR NOT out MATCHES "Lua, PHP\n"
            OR NOT err MATCHES "guest.py: error: cannot run Python scripts: .* install python3-dev")
        message(FATAL_ERROR "With no Python host, it ended with ${status}: ${out}${err}")
    endif()
elseif(scenario STREQUAL "remote")
    install_and_move("${built}")

    play(${installed} -D layer=remote)
else()
    play(-D way=${scenario} -D "troupe_source=${source}" ${bare})
endif()

file(REMOVE_RECURSE "${scratch}")
