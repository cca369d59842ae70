# Finds Luau's static libraries, and defines Luau::Luau. Luau has no rules for installing itself, so
# Luau_ROOT may be a prefix with include/ and lib/, or its source folder, built in build/.

# find_header(<variable> <header> <the module's folder in the sources>)
function(find_header variable header module)
    find_path(${variable} ${header} PATH_SUFFIXES ${module}/include luau Luau)
endfunction()

find_header(Luau_COMPILER_HEADERS luacode.h Compiler)
find_header(Luau_AST_HEADERS Luau/Parser.h Ast)
find_header(Luau_COMMON_HEADERS Luau/Common.h Common)

# Every Lua has a lualib.h, so only one near Luau's other headers will do.
find_path(Luau_VM_HEADERS lualib.h NO_DEFAULT_PATH
    PATHS "${Luau_COMPILER_HEADERS}" "${Luau_COMPILER_HEADERS}/../../VM/include")

set(headers Luau_VM_HEADERS Luau_COMPILER_HEADERS Luau_AST_HEADERS Luau_COMMON_HEADERS)
set(libraries "")
foreach(module IN ITEMS VM Compiler Bytecode Ast Common)
    find_library(Luau_${module}_LIBRARY Luau.${module} PATH_SUFFIXES build)
    list(APPEND libraries Luau_${module}_LIBRARY)
endforeach()

# An older Luau could not carry a 64-bit integer.
if(Luau_VM_HEADERS)
    file(STRINGS "${Luau_VM_HEADERS}/lua.h" Luau_INTEGERS REGEX lua_pushinteger64)
endif()

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(Luau REQUIRED_VARS ${libraries} ${headers} Luau_INTEGERS)

if(Luau_FOUND AND NOT TARGET Luau::Luau)
    add_library(Luau::Luau INTERFACE IMPORTED)
    foreach(variable IN LISTS headers)
        target_include_directories(Luau::Luau INTERFACE "${${variable}}")
    endforeach()
    foreach(variable IN LISTS libraries)
        target_link_libraries(Luau::Luau INTERFACE "${${variable}}")
    endforeach()
endif()
