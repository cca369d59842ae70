# What the C# and Java hosts share: everything but the virtual machine. Either host adds this folder.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
add_library(troupe_host_managed STATIC ${sources})
troupe_configure(troupe_host_managed)
target_include_directories(troupe_host_managed PUBLIC include)
target_link_libraries(troupe_host_managed PUBLIC troupe_host_common ${CMAKE_DL_LIBS})
set_target_properties(troupe_host_managed PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON)
