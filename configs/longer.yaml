# The second stage of the shipped 8x8 net, which adds move classes to it:
#   btzero train long --set net.move_classes=1 && btzero train longer
game: breakthrough
init_from: runs/long
stop:
  games: 200000

net:
  move_classes: 4

selfplay:
  simulations: 96

# All games are by a strong net, so the older ones are still worth learning from.
buffer:
  window: 0.3
  max_reuse: 4

learner:
  # The new classes have everything to learn, so this is above the default.
  rate: 0.0012
  replicas: 1

gate:
  every: 4
