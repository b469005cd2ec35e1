btzero_library(io
  SOURCES files.cpp safetensors.cpp sealed_file.cpp
  USES btz_base
  PRIVATELY_USES nlohmann_json::nlohmann_json ZLIB::ZLIB)
