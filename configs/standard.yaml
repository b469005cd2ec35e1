# Ten minutes on 8x8. The net's width, the simulations and the learning rate follow the budget;
# `train configs/standard.yaml --dry-run` shows what they come to.
game: breakthrough
stop:
  seconds: 600
