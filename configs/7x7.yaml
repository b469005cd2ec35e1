# One minute on 7x7, one of Breakthrough's three original boards.
game: breakthrough-7x7

stop:
  seconds: 60
