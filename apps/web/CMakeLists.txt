if(BTZERO_ENGINE_ONLY)
  return()
endif()

btzero_library(web OPTIMISE g
  SOURCES game_view.cpp pasted_games.cpp routes.cpp server.cpp varied_player.cpp
  USES btz_api
  PRIVATELY_USES btz::event_extra btz::event_pthreads btz::event_core)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS page)
file(GLOB page page/*.html page/*.css page/*.js page/*.svg)
btzero_embed(btz_web pageFiles ${page})
