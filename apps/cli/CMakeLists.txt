# Apart from the program, so that the tests can link it with other games.
btzero_library(apps/cli OBJECT OPTIMISE g
  SOURCES analyse.cpp bench.cpp engine.cpp eval.cpp experiment.cpp export.cpp games.cpp perft.cpp
          play.cpp rate.cpp report.cpp selfplay.cpp solve.cpp train.cpp
          command_line.cpp logging.cpp main.cpp terminal_monitor.cpp
  USES api/torch apps/engine apps/report apps/server bench experiment
  LIBRARIES spdlog::spdlog)

if(BTZERO_TORCH)
  add_executable(btzero)
  target_link_libraries(btzero PRIVATE btz_cli btz_games ${BTZERO_CUSTOM_GAMES})
endif()
