find_package(rapidcheck REQUIRED)

# Qt Test would compile in the checkout's path, which keeps ccache from serving another clone.
set_property(TARGET Qt6::Test PROPERTY INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

penstock_sources(sources support)
add_library(penstock_test_support STATIC ${sources})
target_link_libraries(penstock_test_support PUBLIC penstock_engine Qt6::Test)
target_precompile_headers(penstock_test_support PRIVATE ${PENSTOCK_COMMON_HEADERS} <QTest>)

# One program holds the test classes of its folders; ctest runs each file named *Test.cpp on its own.
function(penstock_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;LIBRARIES;HEADERS;LAUNCHER")
    penstock_sources(sources ${arg_FOLDERS})
    add_executable(${program} ${sources})
    set_target_properties(${program} PROPERTIES AUTOMOC ON)
    target_link_libraries(${program} PRIVATE penstock_test_support ${arg_LIBRARIES})
    target_precompile_headers(${program} PRIVATE ${PENSTOCK_COMMON_HEADERS} <QTest> ${arg_HEADERS})
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        get_filename_component(class "${source}" NAME_WE)
        add_test(NAME ${class} COMMAND ${arg_LAUNCHER} $<TARGET_FILE:${program}> ${class})
        set_tests_properties(${class} PROPERTIES TIMEOUT 600 LABELS ${program})
    endforeach()
endfunction()

penstock_tests(engine_tests FOLDERS engine LIBRARIES rapidcheck LibArchive::LibArchive)
penstock_tests(e2e_tests FOLDERS e2e)
target_sources(engine_tests PRIVATE main.cpp)
target_sources(e2e_tests PRIVATE main.cpp)
add_dependencies(e2e_tests penstock)
penstock_tests(console_tests FOLDERS models views LIBRARIES penstock_views HEADERS ${PENSTOCK_WIDGET_HEADERS}
               LAUNCHER "${PROJECT_SOURCE_DIR}/scripts/with-display")
add_dependencies(console_tests penstock penstock-console)

add_executable(bench_logs EXCLUDE_FROM_ALL bench/logs/main.cpp)
target_link_libraries(bench_logs PRIVATE penstock_views)
add_executable(bench_engine EXCLUDE_FROM_ALL bench/engine/main.cpp)
target_link_libraries(bench_engine PRIVATE penstock_engine)
add_dependencies(bench_engine penstock)
