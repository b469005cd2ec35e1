# One minute on 8x8, with nothing hand-made: no look ahead, derived planes or move classes. To play
# the net in the same way:
#   btzero eval runs/rules-only,option.LookAhead=false
extends: quick.yaml

search:
  look_ahead: false

learner:
  derived_planes: false
