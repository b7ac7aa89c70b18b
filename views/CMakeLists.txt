penstock_sources(sources .)
add_library(penstock_views STATIC ${sources})
set_target_properties(penstock_views PROPERTIES AUTOMOC ON)
target_link_libraries(penstock_views PUBLIC penstock_models Qt6::Widgets PRIVATE Qt6::Charts Qt6::Network Qt6::Svg
                      $<LINK_ONLY:Qt6::DBus>)
target_precompile_headers(penstock_views PRIVATE ${PENSTOCK_COMMON_HEADERS} ${PENSTOCK_WIDGET_HEADERS})
penstock_resources(penstock_views icons)
penstock_resources(penstock_views theme)
