# Ten minutes on 8x8, for a net that fits a contest site's limit on the size of a source file and
# leaves room for the bot's own code. Export it with:
#   btzero export runs/contest --out net.h --max-chars 80000
extends: standard.yaml
net:
  hidden: 256
  # Classes would double the number of weights.
  move_classes: 1
