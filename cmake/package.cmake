# Installs the CMake package. Each layer is a component, and what a component needs is read off the
# libraries that its target links, so a new layer or dependency needs no edit here.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/troupe")
get_property(layers GLOBAL PROPERTY TROUPE_LAYERS)
set(requirements "")

foreach(layer IN LISTS layers)
    get_target_property(libraries troupe_${layer} INTERFACE_LINK_LIBRARIES)
    string(REGEX MATCHALL "[A-Za-z0-9_]+::[A-Za-z0-9_]+" targets "${libraries}")

    set(lower_layers ${targets})
    list(FILTER lower_layers INCLUDE REGEX "^troupe::")
    list(TRANSFORM lower_layers REPLACE "^troupe::" "")

    # Each of our dependencies names its targets' namespace after its package.
    set(packages ${targets})
    list(FILTER packages EXCLUDE REGEX "^troupe::")
    list(TRANSFORM packages REPLACE "::.*" "")

    string(APPEND requirements
        "set(_troupe_${layer}_layers ${lower_layers})\n"
        "set(_troupe_${layer}_packages ${packages})\n")
    install(EXPORT troupe_${layer}
        NAMESPACE troupe::
        FILE troupe-${layer}-targets.cmake
        DESTINATION "${package_folder}")
endforeach()

configure_file(cmake/troupe-config.cmake.in package/troupe-config.cmake @ONLY)
write_basic_package_version_file("${PROJECT_BINARY_DIR}/package/troupe-config-version.cmake"
    COMPATIBILITY SameMinorVersion)

install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")
install(DIRECTORY tools/gdb DESTINATION "${CMAKE_INSTALL_DATADIR}/troupe"
    PATTERN __pycache__ EXCLUDE)

# The manual, with the examples that it links to, less what playing them leaves behind.
set(manual_folder "${CMAKE_INSTALL_DATAROOTDIR}/doc/troupe")
install(FILES LICENSE README.md DESTINATION "${manual_folder}")
install(DIRECTORY docs examples DESTINATION "${manual_folder}"
    REGEX "/examples/(CMakeLists.txt|check_output.cmake|[^/]+/(saves|sdk))$" EXCLUDE
    PATTERN __pycache__ EXCLUDE)
