# The classical recipe of AlphaGo Zero and AlphaZero, scaled down to ten minutes on a CPU.
# It knows the rules, with their mirror symmetry, and nothing else.
# It is here for comparison: in the same time, it trains a far weaker net than standard.yaml does.
extends: resnet.yaml

net:
  blocks: 2
  channels: 24
  value_hidden: 32

search:
  root: dirichlet         # PUCT, with noise in the root's priors; visits are the policy target
  exploration: 1.5
  first_play_reduction: 0.2
  transpositions: false
  look_ahead: false
  dirichlet_alpha: 0.4
  dirichlet_share: 0.25

selfplay:
  simulations: 48
  games_per_thread: 64
  opening_plies: 0        # variety comes from the temperature instead
  restarts: 0
  temperature: 1
  temperature_plies: 16
  value_lambda: 1         # the value target is the game's result

buffer:
  window: 0.5
  max_reuse: 4

learner:
  optimiser: sgd
  rate: 0.05
  schedule: step          # the rate drops twice
  momentum: 0.9
  weight_decay: 0.001
  batch: 128
  max_steps: 250
  value_weight: 1
  derived_planes: false   # the net sees only where the pawns stand

gate:
  mode: fixed             # a candidate must score 55% against the best net
  score: 0.55
  games: 60
  nodes: 12
