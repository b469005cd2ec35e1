# A file that is added to either folder changes its time, and so gets embedded.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../configs ../models)

# Each program defines `shippedModels`, since they do not all hold the same nets.
btzero_library(catalog
  SOURCES net_catalog.cpp nets.cpp version.cpp
  USES nn storage/layout)

set(commit "${CMAKE_CURRENT_BINARY_DIR}/generated/btzero_commit.h")
# A game's object file also changes with the headers that it includes, and not with its comments.
set(games "")
if(BTZERO_CUSTOM_GAMES)
  set(games "$<TARGET_OBJECTS:${BTZERO_CUSTOM_GAMES}>")
endif()
add_custom_command(OUTPUT "${commit}" DEPENDS ${BTZERO_CUSTOM_GAMES} ${games} DEPFILE "${commit}.d" VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-DSOURCE=${PROJECT_SOURCE_DIR}" "-DGAMES=${games}" "-DOUTPUT=${commit}"
          -P "${PROJECT_SOURCE_DIR}/cmake/commit.cmake")
add_custom_target(commit_header DEPENDS "${commit}")
add_dependencies(btz_catalog commit_header)
set_source_files_properties(version.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON INCLUDE_DIRECTORIES "${CMAKE_CURRENT_BINARY_DIR}/generated"
  COMPILE_DEFINITIONS BTZERO_VERSION="${PROJECT_VERSION}")

add_library(btz_shipped OBJECT EXCLUDE_FROM_ALL)
target_link_libraries(btz_shipped PRIVATE btz_options)
file(GLOB models ../models/*.safetensors)
btzero_embed(btz_shipped shippedModels ${models})
file(GLOB configs ../configs/*.yaml)
btzero_embed(btz_shipped shippedConfigs ${configs})
