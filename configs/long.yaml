# 110 minutes on 8x8. The shipped net was trained by this config on two cores.
game: breakthrough
stop:
  seconds: 6600
