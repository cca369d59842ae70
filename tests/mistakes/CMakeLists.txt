set(options "")
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
    set(options -ferror-limit=0)
endif()

add_test(NAME mistakes.EachGivesOneErrorThatSaysWhatToWrite
    COMMAND "${CMAKE_COMMAND}"
        "-Dcompiler=${CMAKE_CXX_COMPILER}"
        "-Doptions=${options}"
        "-Dinclude=${PROJECT_SOURCE_DIR}/libs/ecs/include"
        "-Dsource=${CMAKE_CURRENT_SOURCE_DIR}/mistakes.cpp"
        -P "${CMAKE_CURRENT_SOURCE_DIR}/check.cmake")
set_tests_properties(mistakes.EachGivesOneErrorThatSaysWhatToWrite PROPERTIES
    LABELS ecs
    TIMEOUT 300)
