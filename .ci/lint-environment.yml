# Pinned, because each release of a formatter or a linter judges the same code differently.
name: btzero-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22
  - clang-tools=22
  - mypy=2.3
  - nodejs>=22.13
  - python
  - ruff=0.16
  - shellcheck=0.11
