btzero_library(web
  SOURCES api.cpp game_view.cpp server.cpp
  USES btz_arena fmt::fmt nlohmann_json::nlohmann_json
  PRIVATELY_USES httplib::httplib)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page)
file(GLOB page page/*.html page/*.css page/*.js page/*.svg)
btzero_embed(btz_web pageFiles ${page})
