# One minute on 8x8: a first net, which already beats the alpha-beta baseline.
# A config needs only the keys that it changes; docs/configuration.md lists them all.
game: breakthrough

stop:
  seconds: 60
