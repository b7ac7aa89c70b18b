penstock_sources(sources .)
add_library(penstock_engine STATIC ${sources})
target_include_directories(penstock_engine PUBLIC "${PROJECT_SOURCE_DIR}")
# libcurl is loaded on first use (alerts/Transfer.cpp), so it is not linked.
target_include_directories(penstock_engine SYSTEM PRIVATE ${CURL_INCLUDE_DIRS})
target_compile_definitions(penstock_engine PUBLIC PENSTOCK_VERSION="${PROJECT_VERSION}")
target_link_libraries(penstock_engine
    PUBLIC Qt6::Core spdlog::spdlog
    PRIVATE DuckDB::C LibArchive::LibArchive SQLite::SQLite3 taocpp::pegtl yaml-cpp ZLIB::ZLIB)
target_precompile_headers(penstock_engine PRIVATE ${PENSTOCK_COMMON_HEADERS})
penstock_resources(penstock_engine migrations)
penstock_resources(penstock_engine examples)
