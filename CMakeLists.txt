cmake_minimum_required(VERSION 3.25)
project(Penstock VERSION 0.1.0 LANGUAGES C CXX)

option(PENSTOCK_WERROR "Treat compiler warnings as errors" OFF)
option(PENSTOCK_UNITY "Compile each folder as one unit: a quicker full build, a slower small one" OFF)
option(PENSTOCK_TESTS "Build the tests and benchmarks" ON)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Toolchain)
include(Targets)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Concurrent Gui Network Widgets Svg Charts Test)
find_package(CLI11 REQUIRED)
find_package(LibArchive REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(pegtl REQUIRED)
find_package(spdlog REQUIRED)
find_package(yaml-cpp REQUIRED)
include(DuckDB)

add_subdirectory(engine)
add_subdirectory(models)
add_subdirectory(views)
add_subdirectory(app)

if(PENSTOCK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
