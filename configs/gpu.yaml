# A residual tower on one GPU, for eight hours. docs/scaling.md says how to get a CUDA LibTorch.
# This config has not yet been run on a GPU.
extends: resnet.yaml
device: cuda

stop:
  seconds: 28800

net:
  blocks: 6
  channels: 64

selfplay:
  simulations: 64
  # Each thread plays 256 games at once, and one more thread joins their positions into batches.
  evaluator: shared
  batch: 256
  # This is several times the batch, because batches shrink as a generation's last games end.
  games_per_thread: 1024

learner:
  optimiser: muon
  batch: 1024
  max_steps: 2000
  rate: 0.003
