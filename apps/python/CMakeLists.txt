nanobind_add_module(_native NB_STATIC NOMINSIZE NB_SUPPRESS_WARNINGS
  calls.cpp logging.cpp module.cpp net.cpp positions.cpp torch_backend.cpp)
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF)
btzero_optimise(_native 1)
set_source_files_properties(positions.cpp PROPERTIES
  SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS "${BTZERO_HOT_OPTIMISATION}")
set_source_files_properties(torch_backend.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
find_library(TORCH_PYTHON_LIBRARY torch_python HINTS "${BTZERO_TORCH_FOLDER}/lib" REQUIRED)
target_include_directories(_native SYSTEM PRIVATE ${Python_INCLUDE_DIRS})
target_link_libraries(_native PRIVATE
  btz_api_torch btz_experiment btz_report spdlog::spdlog btz_games ${BTZERO_CUSTOM_GAMES} btz::torch "${TORCH_PYTHON_LIBRARY}")

# The libraries are looked for in the PyTorch beside the package, in its conda environment, and last
# where they were for the build.
set(here "$ORIGIN")
if(APPLE)
  set(here "@loader_path")
endif()
set_target_properties(btzero _native PROPERTIES
  INSTALL_RPATH "${here}/../torch/lib;${here}/../../..;${python_prefix}/lib"
  INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS btzero _native DESTINATION btzero)

configure_file(_btzero_command.py _btzero_command.py @ONLY)
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/_btzero_command.py" DESTINATION .)
