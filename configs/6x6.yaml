# One minute on 6x6, one of Breakthrough's three original boards.
game: breakthrough-6x6

stop:
  seconds: 60
