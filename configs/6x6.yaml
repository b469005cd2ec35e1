# One minute on 6x6, one of Breakthrough's three original boards.
extends: quick.yaml
game: breakthrough-6x6

# Logs how often the net is right in solved positions.
exact:
  positions: 200
