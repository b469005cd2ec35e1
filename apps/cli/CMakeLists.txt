if(NOT BTZERO_TORCH)
  return()
endif()

# Apart from the program, so that the tests can link it with other games.
add_library(btz_cli OBJECT
  analyse.cpp bench.cpp engine.cpp eval.cpp experiment.cpp export.cpp games.cpp perft.cpp play.cpp rate.cpp
  report.cpp selfplay.cpp solve.cpp train.cpp
  command_line.cpp logging.cpp main.cpp status_line.cpp terminal_monitor.cpp)
btzero_optimise(btz_cli g)
target_link_libraries(btz_cli PUBLIC btz_api_torch btz_bench btz_engine btz_experiment btz_report btz_web spdlog::spdlog)

add_executable(btzero)
target_link_libraries(btzero PRIVATE btz_cli ${BTZERO_CUSTOM_GAMES})
