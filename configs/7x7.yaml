# One minute on 7x7, one of Breakthrough's three original boards.
extends: quick.yaml
game: breakthrough-7x7
