# Compiles `source`, which must give one error for each `// error:` comment in it, with that text.

execute_process(COMMAND "${compiler}" -std=c++20 -fsyntax-only ${options} "-I${include}" "${source}"
    ERROR_VARIABLE output)

# A semicolon would split a message in two.
string(REPLACE ";" "," output "${output}")
string(REGEX MATCHALL "error: [^\n]*" errors "${output}")
file(STRINGS "${source}" marks REGEX "^ *// error: ")

foreach(mark IN LISTS marks)
    string(REGEX REPLACE "^ *// error: " "" text "${mark}")
    string(FIND "${errors}" "${text}" at)
    if(at EQUAL -1)
        message(FATAL_ERROR "No error says \"${text}\":\n${output}")
    endif()
endforeach()

list(LENGTH marks expected)
list(LENGTH errors found)
if(NOT found EQUAL expected)
    message(FATAL_ERROR "${expected} mistakes gave ${found} errors:\n${output}")
endif()
