# Ten minutes on 8x8 with a residual tower, by the same recipe as standard.yaml. Its channels follow
# the budget too.
game: breakthrough
net:
  family: resnet
stop:
  seconds: 600
