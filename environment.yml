# What scripts/run and scripts/test install into .env/ when micromamba, mamba or conda is on the PATH.
name: btzero
channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.14.*=cpu*
  - cxx-compiler
  - cmake>=3.25
  - ninja
  - benchmark
  - cli11
  - eigen
  - fmt
  - gtest
  - gmock
  - icu
  - isa-l
  - libarchive
  - libevent
  - libonnx
  - libprotobuf
  - libuv
  - nlohmann_json
  - spdlog
  - yaml-cpp
  - zlib
  - zstd
