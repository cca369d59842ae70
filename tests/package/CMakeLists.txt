# Takes Troupe in by each way that a user can, outside the checkout, and there uses the command or
# builds the small game in game/.

find_package(Git QUIET)
find_package(PkgConfig QUIET)
troupe_needs("the package tests" Git::Git "git")

# add_package_test(<scenario> <sentence> <what it needs>...)
# A need is a target, or a variable that must be true.
function(add_package_test scenario sentence)
    foreach(need IN LISTS ARGN)
        if(NOT TARGET ${need} AND NOT ${need})
            return()
        endif()
    endforeach()

    add_test(NAME package.${sentence}
        COMMAND ${CMAKE_COMMAND}
            -D scenario=${scenario}
            -D source=${PROJECT_SOURCE_DIR}
            -D built=${PROJECT_BINARY_DIR}
            -D libdir=${CMAKE_INSTALL_LIBDIR}
            -D generator=${CMAKE_GENERATOR}
            -D compiler=${CMAKE_CXX_COMPILER}
            -D git=${GIT_EXECUTABLE}
            -D pkg_config=${PKG_CONFIG_EXECUTABLE}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/scenarios.cmake)
    set_tests_properties(package.${sentence} PROPERTIES LABELS package TIMEOUT 1800)
endfunction()

set(command TROUPE_INSTALL troupe_cli troupe_host_lua54)
set(guests lua54 javascript python native csharp java php)
list(TRANSFORM guests PREPEND troupe_host_)

add_package_test(subdirectory TheEcsAloneWorksThroughAddSubdirectory)
add_package_test(fetch TheEcsAloneWorksThroughFetchContentFromGit)
add_package_test(install TheEcsAloneBuildsInstallsAndIsFound)
add_package_test(clone ACloneBuildsAndInstallsAWorkingCommand ${command})
add_package_test(tarball TheTarballWorksAnywhereAndNamesNoPathOfTheBuild ${command})
add_package_test(deb TheDebWorksAndDependsOnLuaButNoOtherLanguage
    ${command} troupe_host_python TROUPE_SHLIBDEPS)
add_package_test(components AnInstalledComponentBringsWhatItNeedsOrNamesIt
    TROUPE_INSTALL troupe::space)
add_package_test(player AnInstalledPlayerBringsItsLibrariesAndDraws TROUPE_INSTALL troupe::player)
add_package_test(remote AnInstalledServerBringsItsLibrariesAndListens TROUPE_INSTALL troupe::remote)
add_package_test(languages EveryInstalledHostRunsAndAMissingOneIsNamed ${command} ${guests})
add_package_test(runtimes AMissingRuntimeIsNamed ${command} troupe_host_python troupe::player)

# It compiles the most, so it starts first.
if(TEST package.ACloneBuildsAndInstallsAWorkingCommand)
    set_tests_properties(package.ACloneBuildsAndInstallsAWorkingCommand PROPERTIES COST 1000)
endif()
