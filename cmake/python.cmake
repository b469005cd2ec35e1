# Prepares a build of the Python package against the PyTorch of the Python that it is for.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(
  COMMAND "${Python_EXECUTABLE}" -c "import nanobind, sys, torch
print(torch.__version__, torch.__path__[0], nanobind.cmake_dir(), sys.prefix, sep=';', end='')"
  OUTPUT_VARIABLE found RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR
    "The package is built against the PyTorch that it will run with. Install PyTorch and nanobind, "
    "and give pip --no-build-isolation.")
endif()
list(POP_FRONT found BTZERO_TORCH_VERSION BTZERO_TORCH_FOLDER nanobind_ROOT python_prefix)
list(PREPEND CMAKE_PREFIX_PATH "${BTZERO_TORCH_FOLDER}" "${python_prefix}")
find_package(nanobind CONFIG REQUIRED)

# With hidden symbols, code in a shared library is called and inlined as in a program.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(SKBUILD AND NOT "$ENV{BTZERO_GAMES}" STREQUAL "")
  # pip builds in another folder than the one that the user is in.
  get_filename_component(BTZERO_GAMES "$ENV{BTZERO_GAMES}" ABSOLUTE BASE_DIR "$ENV{PWD}")
endif()
