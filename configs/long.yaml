# 110 minutes on 8x8. On two cores, this is the first stage of the shipped net; longer.yaml is the second.
extends: standard.yaml
stop:
  seconds: 6600
