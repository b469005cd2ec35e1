# The second stage of the shipped 8x8 net, which gives it move classes. The whole recipe is
#   btzero train long --set net.move_classes=1 && btzero train longer
game: breakthrough
init_from: runs/long
stop:
  games: 700000

net:
  move_classes: 4

selfplay:
  simulations: 128
  games_per_thread: 192

# All games are by a strong net, so the older ones are still worth learning from.
buffer:
  window: 0.3
  max_reuse: 4

learner:
  replicas: 1
  rate: 0.0016
  weight_decay: 0.0062
  decay_from: 0.3

gate:
  every: 4
