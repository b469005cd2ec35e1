# A residual tower on one GPU, for eight hours. docs/scaling.md says how to get a CUDA LibTorch.
game: breakthrough
device: cuda

stop:
  seconds: 28800

net:
  family: resnet
  blocks: 6
  channels: 64

selfplay:
  simulations: 64
  # Each thread keeps 256 games in flight, and all threads feed one evaluator.
  evaluator: shared
  batch: 256
  # Several times the batch, because batches shrink while a generation's last games end.
  games_per_thread: 1024

learner:
  optimiser: muon
  batch: 1024
  max_steps: 2000
  rate: 0.003
