# What scripts/test installs into .env-python/: the programs that users open our files with. They
# are apart from the build's packages, so that neither holds back the other's versions.
name: btzero-python
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python
  - numpy
  - onnx
  - onnxruntime=*=*cpu
  - pytorch=*=cpu*
  - safetensors
  - tensorboard
