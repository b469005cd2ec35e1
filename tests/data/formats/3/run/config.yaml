game: breakthrough-3x5-1
seed: 1
threads: 2
device: cpu
init_from: ''
init_games: ''
init_epochs: 4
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
  activation: squared_relu
  value_hidden: 8
  extra_planes: 2
  move_classes: 4
  blocks: 2
  channels: 16
search:
  root: gumbel
  exploration: 1.3
  first_play_reduction: 0.3
  policy_temperature: 1
  repeat_share: 0
  transpositions: true
  reuse: true
  gumbel_moves: 10
  gumbel_value_scale: 0.5
  dirichlet_alpha: 1
  dirichlet_share: 0.45
selfplay:
  simulations: 8
  games_per_thread: 4
  batch: 0
  opening_plies: 12
  openings: ''
  restarts: 0
  temperature: 1
  temperature_plies: 16
  value_lambda: 0.93
  evaluator: auto
  precision: auto
  local: true
workers:
  cores: 0
  backlog: 8
  max_age: 50
  min_reuse: 1
buffer:
  capacity: 8000000
  window: 0.15
  min_window: 20000
  max_reuse: 6
  mirror: true
learner:
  optimiser: shampoo
  batch: 64
  replicas: 1
  max_steps: 23
  rate: 0.02
  schedule: linear
  warmup_steps: 10
  decay_from: 0.5
  final_rate: 0.05
  momentum: 0.85
  weight_decay: 0.06
  value_weight: 4
  average_steps: 12
  derived_planes: true
  mirror_tie: true
  precision: auto
  threads: 0
gate:
  mode: sprt
  every: 1
  games: 8
  nodes: 4
  opening_plies: 4
  score: 0.55
  elo_margin: 100
  error_rate: 0.05
  fallback: true
exact:
  positions: 0
