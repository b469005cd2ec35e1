btzero_library(experiment OPTIMISE g
  SOURCES experiment.cpp folder.cpp
  USES api)
