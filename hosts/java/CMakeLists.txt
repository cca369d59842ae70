troupe_needs("the Java host" troupe::script "troupe::script")

set(java_release 17)

find_package(Java ${java_release} QUIET COMPONENTS Development)
if(Java_FOUND)
    file(REAL_PATH "${Java_JAVAC_EXECUTABLE}" javac)
    cmake_path(SET java_home NORMALIZE "${javac}/../..")
endif()

# The plug-in loads the machine itself, and so needs only the headers.
if(Java_FOUND AND EXISTS "${java_home}/include/jni.h")
    string(TOLOWER "${CMAKE_SYSTEM_NAME}" platform)
    add_library(troupe_jni INTERFACE IMPORTED)
    target_include_directories(troupe_jni INTERFACE
        "${java_home}/include" "${java_home}/include/${platform}")
endif()
troupe_needs("the Java host" troupe_jni "default-jdk-headless, version ${java_release} or later")

if(NOT TARGET troupe_host_managed)
    add_subdirectory(../managed ../managed)
endif()

troupe_add_host(java src/hotspot.cpp src/natives.cpp)
target_link_libraries(troupe_host_java PRIVATE troupe_host_managed troupe_jni)
target_compile_definitions(troupe_host_java PRIVATE "TROUPE_JAVA_RELEASE=\"${java_release}\"")

# host.jar is managed/ and the handwritten part of the SDK. Joining strings the older way spares
# each run the start of the machinery for method handles.
get_target_property(folder troupe_hosts HOST_FOLDER)
set(folder "${folder}/java")
file(GLOB sources CONFIGURE_DEPENDS
    managed/*.java "${PROJECT_SOURCE_DIR}/libs/script/src/sdk/text/*.java")

# The compiler's classes are archived as this run leaves them, which makes it start a third sooner
# for scripts. That needs the JDK's own archive to build on.
set(java_options -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xlog:disable)
if(EXISTS "${java_home}/lib/server/classes.jsa")
    list(APPEND java_options "-XX:ArchiveClassesAtExit=${folder}/compiler.jsa")
endif()

add_custom_command(OUTPUT "${folder}/host.jar" "${folder}/ImageLoader.class"
    COMMAND "${CMAKE_COMMAND}" -E rm -rf classes
    COMMAND "${java_home}/bin/java" ${java_options} com.sun.tools.javac.Main
        --release ${java_release} -encoding UTF-8 -proc:none
        -XDstringConcat=inline -Xlint:all $<$<BOOL:${TROUPE_STRICT}>:-Werror> -d classes ${sources}
    COMMAND "${CMAKE_COMMAND}" -E copy classes/troupe/boot/ImageLoader.class "${folder}/"
    COMMAND "${CMAKE_COMMAND}" -E rm -r classes/troupe/boot
    COMMAND "${CMAKE_COMMAND}" -E chdir classes
        "${CMAKE_COMMAND}" -E tar cf "${folder}/host.jar" --format=zip troupe
    DEPENDS ${sources} "${java_home}/release"
    COMMENT "Building host.jar"
    COMMAND_EXPAND_LISTS VERBATIM)
add_custom_target(troupe_host_java_managed DEPENDS "${folder}/host.jar")
add_dependencies(troupe_host_java troupe_host_java_managed)
if(TROUPE_BUILD_TESTS)
    add_dependencies(managed_tests troupe_host_java)
endif()

# The last place that the host looks for a JDK. Packages leave the link out.
file(MAKE_DIRECTORY "${folder}")
file(CREATE_LINK "${java_home}" "${folder}/jdk" SYMBOLIC)

if(TROUPE_INSTALL)
    install(DIRECTORY "${folder}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/troupe")
endif()

troupe_add_played_test(java.scripts tests/java_test.py "TROUPE_JAVAC=${javac}")
