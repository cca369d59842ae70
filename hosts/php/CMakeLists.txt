troupe_needs("the PHP host" troupe::script "troupe::script")

# The host swaps the interpreter's own tables, and so is tied to their layout in one version.
find_program(TROUPE_PHP_CONFIG NAMES php-config8.2 php-config)
find_library(TROUPE_PHP_LIBRARY NAMES php8.2 php)
if(TROUPE_PHP_CONFIG AND TROUPE_PHP_LIBRARY)
    foreach(question IN ITEMS version include-dir)
        execute_process(COMMAND "${TROUPE_PHP_CONFIG}" --${question}
            OUTPUT_VARIABLE php_${question} OUTPUT_STRIP_TRAILING_WHITESPACE)
    endforeach()
    file(STRINGS "${php_include-dir}/main/php_config.h" threaded REGEX "^#define ZTS ")

    if(php_version MATCHES "^8\\.2\\." AND NOT threaded)
        add_library(PHP::embed SHARED IMPORTED)
        set_target_properties(PHP::embed PROPERTIES IMPORTED_LOCATION "${TROUPE_PHP_LIBRARY}")
        foreach(folder IN ITEMS "" /main /TSRM /Zend)
            target_include_directories(PHP::embed INTERFACE "${php_include-dir}${folder}")
        endforeach()
    endif()
endif()
troupe_needs("the PHP host" PHP::embed "libphp-embed and php-dev, of PHP 8.2 without ZTS")

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
troupe_add_host(php ${sources})
target_link_libraries(troupe_host_php PRIVATE PHP::embed)

# PHP's own headers need it.
target_compile_options(troupe_host_php PRIVATE -fno-strict-aliasing)

troupe_add_tests(php troupe::runtime)
if(TROUPE_BUILD_TESTS)
    add_dependencies(php_tests troupe_host_php)
    target_include_directories(php_tests PRIVATE "${PROJECT_SOURCE_DIR}/tests/support")

    include("${PROJECT_SOURCE_DIR}/tests/support/script_tests.cmake")
    troupe_add_script_tests(php php_test)
endif()
