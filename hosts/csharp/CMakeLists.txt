troupe_needs("the C# host" troupe::script "troupe::script")

# The first to let a host survive an exception on another thread.
set(dotnet_major 10)

find_program(TROUPE_DOTNET_PROGRAM dotnet
    HINTS ENV DOTNET_ROOT
    PATHS /usr/lib64/dotnet /usr/share/dotnet "$ENV{HOME}/.dotnet"
    PATH_SUFFIXES lib/dotnet)
if(TROUPE_DOTNET_PROGRAM)
    file(REAL_PATH "${TROUPE_DOTNET_PROGRAM}" dotnet)
    cmake_path(GET dotnet PARENT_PATH dotnet_root)
endif()

# Sets <variable> to the newest match for the pattern in the installation.
function(troupe_find_in_dotnet variable pattern)
    file(GLOB found "${dotnet_root}/${pattern}")
    list(SORT found COMPARE NATURAL)
    list(POP_BACK found newest)
    set(${variable} "${newest}" PARENT_SCOPE)
endfunction()

troupe_find_in_dotnet(roslyn "sdk/${dotnet_major}.*/Roslyn/bincore")
troupe_find_in_dotnet(references "packs/Microsoft.NETCore.App.Ref/${dotnet_major}.*/ref/net*")
troupe_find_in_dotnet(headers "packs/Microsoft.NETCore.App.Host.*/*/runtimes/*/native")
if(dotnet_root AND roslyn AND references AND headers)
    add_library(troupe_hostfxr INTERFACE IMPORTED)
    target_include_directories(troupe_hostfxr INTERFACE "${headers}")
else()
    unset(TROUPE_DOTNET_PROGRAM CACHE)
endif()
troupe_needs("the C# host" troupe_hostfxr "the .NET ${dotnet_major} SDK (conda-forge: dotnet-sdk)")

if(NOT TARGET troupe_host_managed)
    add_subdirectory(../managed ../managed)
endif()

troupe_add_host(csharp src/coreclr.cpp)
target_link_libraries(troupe_host_csharp PRIVATE troupe_host_managed troupe_hostfxr)
target_compile_definitions(troupe_host_csharp PRIVATE "TROUPE_DOTNET_MAJOR=\"${dotnet_major}\"")

# Troupe.Host.dll is managed/ and the handwritten part of the SDK. The compiler is run directly, as
# `dotnet build` would restore packages and report on its use.
get_target_property(folder troupe_hosts HOST_FOLDER)
set(folder "${folder}/csharp")
file(GLOB sources CONFIGURE_DEPENDS
    managed/*.cs "${PROJECT_SOURCE_DIR}/libs/script/src/sdk/text/*.cs")
configure_file(managed/runtimeconfig.json.in "${folder}/Troupe.Host.runtimeconfig.json" @ONLY)

# The last place that the host looks for an SDK. Packages leave the link out.
file(CREATE_LINK "${dotnet_root}" "${folder}/dotnet" SYMBOLIC)

file(GLOB assemblies "${references}/*.dll")
list(APPEND assemblies
    "${roslyn}/Microsoft.CodeAnalysis.dll" "${roslyn}/Microsoft.CodeAnalysis.CSharp.dll")
list(JOIN assemblies "\"\n-reference:\"" assemblies)
file(CONFIGURE OUTPUT references.rsp CONTENT "-reference:\"@assemblies@\"\n" @ONLY)

set(csc "${CMAKE_COMMAND}" -E env DOTNET_gcServer=0 DOTNET_TieredPGO=0
    DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
    "${dotnet}" "${roslyn}/csc.dll" -nologo -noconfig -nostdlib -target:library -unsafe
    -nullable:enable -warn:9999 "@${CMAKE_CURRENT_BINARY_DIR}/references.rsp")
add_custom_command(OUTPUT "${folder}/Troupe.Host.dll"
    COMMAND ${csc} -optimize -deterministic $<$<BOOL:${TROUPE_STRICT}>:-warnaserror>
        "-out:${folder}/Troupe.Host.dll" ${sources}
    DEPENDS ${sources} "${roslyn}/csc.dll"
    COMMENT "Building Troupe.Host.dll"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(troupe_host_csharp_managed DEPENDS "${folder}/Troupe.Host.dll")
add_dependencies(troupe_host_csharp troupe_host_csharp_managed)
if(TROUPE_BUILD_TESTS)
    add_dependencies(managed_tests troupe_host_csharp)
endif()

if(TROUPE_INSTALL)
    install(DIRECTORY "${folder}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/troupe")
endif()

# The SDK's analyzers, with their recommended rules as errors.
cmake_path(SET analyzers NORMALIZE "${roslyn}/../../Sdks/Microsoft.NET.Sdk/analyzers")
set(rules "${analyzers}/build/config/analysislevel_${dotnet_major}_recommended.globalconfig")
set(analysis -warnaserror
    "-analyzer:${analyzers}/Microsoft.CodeAnalysis.NetAnalyzers.dll"
    "-analyzer:${analyzers}/Microsoft.CodeAnalysis.CSharp.NetAnalyzers.dll"
    "-analyzerconfig:${rules}"
    "-analyzerconfig:${CMAKE_CURRENT_SOURCE_DIR}/analyzers.globalconfig")
add_custom_target(troupe_lint_csharp
    COMMAND ${csc} ${analysis} -out:linted.dll ${sources}
    COMMAND_EXPAND_LISTS VERBATIM)

list(JOIN csc "|" command)
troupe_add_played_test(csharp.scripts tests/csharp_test.py "TROUPE_CSC=${command}")
