btzero_library(apps/server OPTIMISE g
  SOURCES server.cpp
  USES apps/web
  LIBRARIES btz::event_extra btz::event_pthreads btz::event_core)

set(page "${PROJECT_SOURCE_DIR}/apps/web/page")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(GLOB files "${page}/*.html" "${page}/*.css" "${page}/*.js" "${page}/*.svg")
btzero_embed(btz_server pageFiles ${files})
