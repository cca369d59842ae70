# Parts of the test program that must be built differently from the rest.

# Like a game's plug-in, it takes the compiled core from the program.
add_library(ecs_test_plugin SHARED plugin.cpp)
troupe_configure(ecs_test_plugin)
set_target_properties(ecs_test_plugin PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_include_directories(ecs_test_plugin PRIVATE ../../include)
target_link_libraries(ecs_tests PRIVATE ecs_test_plugin)

add_library(ecs_test_without_exceptions OBJECT without_exceptions.cpp)
troupe_configure(ecs_test_without_exceptions)
target_compile_options(ecs_test_without_exceptions PRIVATE -fno-exceptions -fno-rtti -O0)
target_link_libraries(ecs_test_without_exceptions PRIVATE troupe::ecs)

# As an option it is linked first, so that its copy of any template that both use is the one kept.
target_link_options(ecs_tests PRIVATE $<TARGET_OBJECTS:ecs_test_without_exceptions>)
set_property(TARGET ecs_tests APPEND PROPERTY
    LINK_DEPENDS $<TARGET_OBJECTS:ecs_test_without_exceptions>)
add_dependencies(ecs_tests ecs_test_without_exceptions)
