penstock_sources(sources cli)
add_executable(penstock ${sources})
target_link_libraries(penstock PRIVATE penstock_engine CLI11::CLI11)
target_precompile_headers(penstock PRIVATE ${PENSTOCK_COMMON_HEADERS})

penstock_sources(sources console)
add_executable(penstock-console ${sources})
target_link_libraries(penstock-console PRIVATE penstock_views)
