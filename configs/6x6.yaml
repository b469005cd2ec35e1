# One minute on 6x6, one of Breakthrough's three original boards.
game: breakthrough-6x6

stop:
  seconds: 60

# Logs how often the net is right in solved positions.
exact:
  positions: 200
