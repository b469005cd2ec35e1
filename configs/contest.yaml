# Ten minutes on 8x8, for a net that fits a contest site's limit and leaves room for a bot:
#   btzero export runs/contest --out net.h --max-chars 80000
game: breakthrough
net:
  hidden: 256
stop:
  seconds: 600
