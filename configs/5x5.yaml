# One minute on 5x5, one of Breakthrough's three original boards.
game: breakthrough-5x5

stop:
  seconds: 60

selfplay:
  games_per_thread: 100   # games are shorter than on 8x8
