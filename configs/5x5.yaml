# One minute on 5x5, one of Breakthrough's three original boards.
game: breakthrough-5x5

stop:
  seconds: 60

# Logs how often the net is right in solved positions.
exact:
  positions: 200
