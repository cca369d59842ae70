troupe_needs("the JavaScript host" troupe::script "troupe::script")

# QuickJS comes with no package files, and only as a static library.
find_package(Threads REQUIRED)
find_path(TROUPE_QUICKJS_INCLUDE quickjs.h PATH_SUFFIXES quickjs)
find_library(TROUPE_QUICKJS_LIBRARY libquickjs.a PATH_SUFFIXES quickjs)

# Older releases cannot stop a regular expression. This type came just after that was mended.
if(TROUPE_QUICKJS_INCLUDE AND TROUPE_QUICKJS_LIBRARY)
    file(STRINGS "${TROUPE_QUICKJS_INCLUDE}/quickjs.h" recent REGEX "JSPrintValueWrite")
    if(recent)
        add_library(QuickJS::QuickJS STATIC IMPORTED)
        set_target_properties(QuickJS::QuickJS PROPERTIES
            IMPORTED_LOCATION "${TROUPE_QUICKJS_LIBRARY}"
            INTERFACE_INCLUDE_DIRECTORIES "${TROUPE_QUICKJS_INCLUDE}"
            INTERFACE_LINK_LIBRARIES "m;Threads::Threads")
    else()
        unset(TROUPE_QUICKJS_INCLUDE CACHE)
        unset(TROUPE_QUICKJS_LIBRARY CACHE)
    endif()
endif()
troupe_needs("the JavaScript host" QuickJS::QuickJS
    "QuickJS 2025-09-13 or later (conda-forge: quickjs)")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
troupe_add_host(javascript ${sources})
target_link_libraries(troupe_host_javascript PRIVATE QuickJS::QuickJS)
target_include_directories(troupe_host_javascript PRIVATE src)

# QuickJS's macros are compound literals.
target_compile_options(troupe_host_javascript PRIVATE
    $<$<CXX_COMPILER_ID:Clang>:-Wno-c99-extensions>)

# A game may have a QuickJS of its own, so this one's symbols stay inside. For the wrapping, see
# src/sandbox.cpp.
target_link_options(troupe_host_javascript PRIVATE
    LINKER:--exclude-libs,ALL LINKER:--wrap=localtime_r)

set(library "${CMAKE_CURRENT_SOURCE_DIR}/src/library")
file(GLOB_RECURSE modules CONFIGURE_DEPENDS RELATIVE "${library}" src/library/*.js)
set(entries "")
foreach(module IN LISTS modules)
    troupe_embed_text(troupe_host_javascript "${library}/${module}")
    cmake_path(GET module FILENAME name)
    string(APPEND entries "{\"<troupe>/${module}\",\n#include \"${name}.inc\"\n},\n")
endforeach()
file(CONFIGURE OUTPUT embedded/library_files.inc CONTENT "@entries@" @ONLY)

if(NOT TROUPE_BUILD_TESTS)
    return()
endif()

troupe_add_tests(javascript troupe::runtime Threads::Threads)
add_dependencies(javascript_tests troupe_host_javascript)
target_include_directories(javascript_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")

# The rest are JavaScript, and play projects through the command.
if(NOT TROUPE_BUILD_COMMAND)
    return()
endif()

find_program(TROUPE_NODE node)
if(TROUPE_NODE AND EXISTS "${PROJECT_SOURCE_DIR}/node_modules/typescript")
    add_executable(Node::Node IMPORTED)
    set_target_properties(Node::Node PROPERTIES IMPORTED_LOCATION "${TROUPE_NODE}")
endif()
troupe_needs("most tests of the JavaScript host" Node::Node "Node.js 20.19 or later, and `npm ci`")

file(GLOB subjects CONFIGURE_DEPENDS tests/*.test.js)
foreach(file IN LISTS subjects)
    cmake_path(GET file STEM subject)
    add_test(NAME javascript.${subject} COMMAND Node::Node --test-reporter=spec "${file}")
    set_tests_properties(javascript.${subject} PROPERTIES
        ENVIRONMENT "TROUPE=$<TARGET_FILE:troupe_cli>"
        LABELS javascript
        TIMEOUT 600)
endforeach()
