btzero_library(io STANDALONE
  SOURCES files.cpp run_layout.cpp safetensors.cpp sealed_file.cpp
  USES btz_base
  PRIVATELY_USES nlohmann_json::nlohmann_json ZLIB::ZLIB)

btzero_library(io_npz
  SOURCES npz_file.cpp
  USES btz_io fmt::fmt
  PRIVATELY_USES LibArchive::LibArchive)
