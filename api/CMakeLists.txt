# A file that is added to either folder changes its time, and so gets embedded.
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../configs ../models)

# Whoever links this supplies `shippedModels`.
btzero_library(api ENGINE
  SOURCES nets.cpp
  USES btz_nn)
if(BTZERO_ENGINE_ONLY)
  return()
endif()

add_library(btz_shipped OBJECT)
target_link_libraries(btz_shipped PRIVATE btz_options)
file(GLOB models ../models/*.safetensors)
btzero_embed(btz_shipped shippedModels ${models})
file(GLOB configs ../configs/*.yaml)
btzero_embed(btz_shipped shippedConfigs ${configs})

btzero_library(api_full OPTIMISE g
  SOURCES analyse.cpp bench.cpp evaluate.cpp exact.cpp export.cpp games.cpp json.cpp ladder.cpp
          match_runner.cpp monitor.cpp net_catalog.cpp rate.cpp search.cpp self_play.cpp solve.cpp
          train.cpp train_progress.cpp worker.cpp
  USES btz_api btz_shipped $<TARGET_OBJECTS:btz_shipped> btz_train
  PRIVATELY_USES benchmark::benchmark)

if(BTZERO_TORCH)
  btzero_library(api_torch
    SOURCES torch_backend.cpp
    USES btz_api_full btz_train_torch)
endif()
