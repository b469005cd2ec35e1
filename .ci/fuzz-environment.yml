# libFuzzer comes with Clang alone.
name: btzero-fuzz
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clangxx=22
  - compiler-rt=22
