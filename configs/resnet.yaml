# Ten minutes on 8x8 with a residual tower, by the same recipe as standard.yaml. The number of
# channels follows the budget, as the width does there.
extends: standard.yaml
net:
  family: resnet
