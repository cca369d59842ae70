# The editor's page. The build only looks for its packages: `npm ci` in this folder installs them.
troupe_needs("the editor's page" troupe::remote "troupe::remote")

find_program(TROUPE_NODE NAMES node nodejs)
set(vite "${CMAKE_CURRENT_SOURCE_DIR}/node_modules/vite/bin/vite.js")
if(TROUPE_NODE AND EXISTS "${vite}")
    add_library(troupe_editor_tools INTERFACE)
endif()
troupe_needs("the editor's page" troupe_editor_tools "nodejs, and `npm ci` in apps/editor")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/* public/*)
set(page "${CMAKE_CURRENT_BINARY_DIR}/page")
set(embedded "${CMAKE_CURRENT_BINARY_DIR}/embedded")

add_custom_command(OUTPUT "${embedded}/editor_page.inc"
    COMMAND "${TROUPE_NODE}" "${vite}" build --outDir "${page}"
    COMMAND "${TROUPE_NODE}" embed.js "${page}" "${embedded}/editor_page.inc"
    DEPENDS ${sources} embed.js index.html package-lock.json vite.config.ts
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Building the editor's page"
    VERBATIM)
add_custom_target(troupe_editor DEPENDS "${embedded}/editor_page.inc")

add_dependencies(troupe_remote troupe_editor)
target_include_directories(troupe_remote PRIVATE "${embedded}")
target_compile_definitions(troupe_remote PRIVATE TROUPE_EDITOR_PAGE)

if(TROUPE_BUILD_TESTS AND TARGET troupe_cli)
    file(GLOB suites CONFIGURE_DEPENDS tests/*.test.js)
    foreach(suite IN LISTS suites)
        cmake_path(GET suite STEM name)
        add_test(NAME editor.${name} COMMAND "${TROUPE_NODE}" "${suite}")
        set_tests_properties(editor.${name} PROPERTIES
            LABELS editor
            TIMEOUT 600
            ENVIRONMENT "TROUPE_BUILD=${PROJECT_BINARY_DIR}")
    endforeach()
endif()
