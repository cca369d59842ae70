cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

if(way STREQUAL "subdirectory")
    add_subdirectory("${troupe_source}" troupe)
elseif(way STREQUAL "fetch")
    include(FetchContent)
    FetchContent_Declare(troupe SOURCE_DIR "${troupe_source}")
    FetchContent_MakeAvailable(troupe)
else()
    find_package(troupe 0.1 REQUIRED ${layer})
endif()

if(NOT layer)
    set(layer ecs)
endif()

add_executable(game ${layer}.cpp)
target_link_libraries(game PRIVATE troupe::${layer})
target_compile_definitions(game PRIVATE
    GAME_HOST_FOLDER="${troupe_HOST_FOLDER}"
    GAME_SCENE="${PROJECT_SOURCE_DIR}/hello/main.scene.json")
