# Runs `program`, and compares its output with the `// Prints:` comment that ends `source`.

execute_process(COMMAND "${program}" OUTPUT_VARIABLE printed COMMAND_ERROR_IS_FATAL ANY)

file(READ "${source}" text)
if(NOT text MATCHES "\n// Prints:\n(.*)$")
    message(FATAL_ERROR "${source} does not end with a `// Prints:` comment. It printed:\n${printed}")
endif()

string(REGEX REPLACE "// ([^\n]*\n)" "\\1" expected "${CMAKE_MATCH_1}")
if(NOT printed STREQUAL expected)
    message(FATAL_ERROR "${source} says that it prints:\n${expected}\nIt printed:\n${printed}")
endif()
