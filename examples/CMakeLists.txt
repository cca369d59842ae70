# Each examples/<layer>/*.cpp is a program that links that layer alone. As a test it must succeed,
# and print what its closing `// Prints:` comment says.

file(GLOB programs CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" */*.cpp)

foreach(program IN LISTS programs)
    cmake_path(GET program PARENT_PATH layer)
    cmake_path(GET program STEM name)
    if(NOT TARGET troupe::${layer})
        continue()
    endif()

    set(target example_${layer}_${name})
    add_executable(${target} ${program})
    troupe_configure(${target})
    target_link_libraries(${target} PRIVATE troupe::${layer})
    set_target_properties(${target} PROPERTIES
        OUTPUT_NAME ${name}
        RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/${layer}")

    # They are there to be read, and optimising them would double their build time.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang>:-O0>)

    if(TROUPE_BUILD_TESTS)
        add_test(NAME examples.${layer}.${name}
            COMMAND "${CMAKE_COMMAND}"
                "-Dprogram=$<TARGET_FILE:${target}>"
                "-Dsource=${CMAKE_CURRENT_SOURCE_DIR}/${program}"
                -P "${CMAKE_CURRENT_SOURCE_DIR}/check_output.cmake")
        set_tests_properties(examples.${layer}.${name} PROPERTIES
            LABELS examples
            TIMEOUT 300
            ENVIRONMENT "SDL_VIDEODRIVER=offscreen;SDL_AUDIODRIVER=dummy")
    endif()
endforeach()

if(TROUPE_BUILD_TESTS AND TARGET troupe_cli)
    add_test(NAME examples.crowd
        COMMAND troupe_cli run "${CMAKE_CURRENT_SOURCE_DIR}/crowd" --headless --frames 61)
    set_tests_properties(examples.crowd PROPERTIES
        PASS_REGULAR_EXPRESSION "1 s: 51 dancers in sight, and the torch is at \\(439.3, 6.8\\)"
        FAIL_REGULAR_EXPRESSION "error|warning"
        LABELS examples
        TIMEOUT 300)
endif()

if(TROUPE_BUILD_TESTS AND TARGET troupe_cli)
    set(scene main)
    set(luau "")
    if(TARGET troupe_host_luau)
        set(scene with_luau)
        set(luau "Luau, ")
    endif()

    add_test(NAME examples.languages
        COMMAND troupe_cli run --headless
            "${CMAKE_CURRENT_SOURCE_DIR}/languages/scenes/${scene}.scene.json")
    set_tests_properties(examples.languages PROPERTIES
        PASS_REGULAR_EXPRESSION "by C, C#, C\\+\\+, HTML, Java, JavaScript, Lua, ${luau}PHP, Python"
        FAIL_REGULAR_EXPRESSION "error|warning"
        SKIP_REGULAR_EXPRESSION "cannot run .* scripts: there is no"
        ENVIRONMENT "TROUPE_CACHE=${CMAKE_CURRENT_BINARY_DIR}/cache"
        LABELS examples
        TIMEOUT 300)
endif()
