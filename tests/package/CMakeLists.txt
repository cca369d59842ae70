# Builds the small game in game/ in each way that a user can take Troupe in.

function(add_package_test scenario sentence)
    add_test(NAME package.${sentence}
        COMMAND ${CMAKE_COMMAND}
            -D scenario=${scenario}
            -D source=${PROJECT_SOURCE_DIR}
            -D built=${PROJECT_BINARY_DIR}
            -D scratch=${CMAKE_CURRENT_BINARY_DIR}/${scenario}
            -D generator=${CMAKE_GENERATOR}
            -D compiler=${CMAKE_CXX_COMPILER}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.cmake)
    set_tests_properties(package.${sentence} PROPERTIES LABELS package TIMEOUT 600)
endfunction()

add_package_test(subdirectory TheEcsAloneWorksThroughAddSubdirectory)
add_package_test(fetch TheEcsAloneWorksThroughFetchContent)
add_package_test(install TheEcsAloneBuildsInstallsAndIsFound)

if(TROUPE_INSTALL AND TARGET troupe::space)
    add_package_test(components AnInstalledComponentBringsWhatItNeedsOrNamesIt)
endif()

if(TROUPE_INSTALL AND TARGET troupe::player)
    add_package_test(player AnInstalledPlayerBringsItsLibrariesAndDraws)
endif()

if(TROUPE_INSTALL AND TARGET troupe_cli AND TARGET troupe_host_lua54)
    add_package_test(scripts AnInstalledRuntimeAndCommandFindTheirScriptHosts)
endif()

if(TROUPE_INSTALL AND TARGET troupe::remote)
    add_package_test(remote AnInstalledServerBringsItsLibrariesAndListens)
endif()

foreach(host IN ITEMS lua54 javascript python native csharp java php)
    if(NOT TROUPE_INSTALL OR NOT TARGET troupe_cli OR NOT TARGET troupe_host_${host})
        return()
    endif()
endforeach()
add_package_test(languages EveryInstalledHostRunsAndAMissingOneIsNamed)
