# Fails if a source of the product, outside libs/platform, includes a system header.
cmake_minimum_required(VERSION 3.25)

set(folders arpa linux mach net netinet sys)
set(headers dirent dlfcn elf execinfo fcntl iconv io link malloc netdb poll pthread pwd sched
    semaphore signal spawn termios ucontext unistd windows)
list(JOIN folders "|" folders)
list(JOIN headers "|" headers)
set(pattern "^ *# *include *<((${folders})/.*|(${headers})\\.h|csignal)>")

set(expected
    # troupe::ecs links nothing, and asks for huge pages where it can.
    "libs/ecs/src/storage/memory.cpp: #include <sys/mman.h>"
    # Scripts are compiled with it, and use this where the compiler cannot name the thread.
    "libs/script/src/sdk/text/troupe_link.h: #include <pthread.h>")

file(GLOB roots "${source}/apps/*/src" "${source}/hosts/*/src" "${source}/hosts/*/include"
    "${source}/libs/*/src" "${source}/libs/*/include")
list(REMOVE_ITEM roots "${source}/libs/platform/src")

set(found "")
foreach(root IN LISTS roots)
    file(GLOB_RECURSE files RELATIVE "${source}" "${root}/*.[ch]" "${root}/*.[ch]pp")
    foreach(file IN LISTS files)
        file(STRINGS "${source}/${file}" lines REGEX "${pattern}")
        list(TRANSFORM lines PREPEND "${file}: ")
        list(APPEND found ${lines})
    endforeach()
endforeach()

foreach(line IN LISTS found)
    if(NOT line IN_LIST expected)
        message(SEND_ERROR "${line}\nMake the call in libs/platform.")
    endif()
endforeach()
foreach(line IN LISTS expected)
    if(NOT line IN_LIST found)
        message(SEND_ERROR "This exception is no longer needed: ${line}")
    endif()
endforeach()
