# What scripts/site installs into .env-site/.
name: btzero-site
channels:
  - conda-forge
  - nodefaults
dependencies:
  - emscripten=4
  - cmake>=3.25
  - ninja
  - eigen
  - fmt
  - nlohmann_json
