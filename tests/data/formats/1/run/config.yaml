game: breakthrough-3x5-1
seed: 1
threads: 2
device: auto
init_from: ''
stop:
  seconds: 0
  games: 160
checkpoint:
  seconds: 30
snapshots:
  every: 0
  keep: 2
log:
  megabytes: 20
net:
  family: sparse
  hidden: 8
  value_hidden: 8
  blocks: 2
  channels: 32
search:
  root: gumbel
  exploration: 2
  first_play_reduction: 0.2
  policy_temperature: 1
  transpositions: true
  gumbel_moves: 16
  gumbel_value_scale: 0.5
  dirichlet_alpha: 0.4
  dirichlet_share: 0.25
selfplay:
  simulations: 8
  games_per_thread: 4
  batch: 0
  opening_plies: 20
  temperature: 1
  temperature_plies: 16
  value_lambda: 0.85
buffer:
  capacity: 8000000
  window: 0.1
  min_window: 20000
  max_reuse: 6
  mirror: true
learner:
  optimiser: shampoo
  batch: 64
  max_steps: 228
  rate: 0.02
  schedule: linear
  warmup_steps: 10
  decay_from: 0.5
  final_rate: 0.05
  momentum: 0.9
  weight_decay: 0.06
  value_weight: 4
  average_steps: 20
  threads: 1
gate:
  mode: sprt
  every: 1
  games: 8
  nodes: 4
  opening_plies: 4
  score: 0.55
  elo_margin: 100
  error_rate: 0.05
