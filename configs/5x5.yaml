# One minute on 5x5, one of Breakthrough's three original boards.
extends: quick.yaml
game: breakthrough-5x5

# Logs how often the net is right in solved positions.
exact:
  positions: 200
