# Every call to the operating system that standard C++ cannot make. It is not API: the layers link
# it privately, and its headers are not installed.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
    return()
endif()
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(troupe_platform STATIC ${sources})
add_library(troupe::platform ALIAS troupe_platform)
troupe_configure(troupe_platform)
target_include_directories(troupe_platform
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_link_libraries(troupe_platform PRIVATE Threads::Threads ${CMAKE_DL_LIBS})

# Each plug-in has a copy of its own, and a game takes only the files that its layers call.
set_target_properties(troupe_platform PROPERTIES
    EXPORT_NAME platform
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
troupe_keep_files_apart(troupe_platform)

if(TROUPE_INSTALL)
    install(TARGETS troupe_platform EXPORT troupe_platform)
    set_property(GLOBAL APPEND PROPERTY TROUPE_LAYERS platform)
endif()

troupe_add_tests(platform troupe::platform Threads::Threads)
if(TROUPE_BUILD_TESTS)
    add_test(NAME platform.NoOtherFolderIncludesASystemHeader
        COMMAND ${CMAKE_COMMAND} -D "source=${PROJECT_SOURCE_DIR}"
            -P "${CMAKE_CURRENT_SOURCE_DIR}/tests/system_headers.cmake")
    set_tests_properties(platform.NoOtherFolderIncludesASystemHeader PROPERTIES LABELS platform)
endif()
