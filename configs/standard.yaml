# Ten minutes on 8x8.
game: breakthrough

stop:
  seconds: 600

net:
  hidden: 384   # more games can fill a wider net

learner:
  rate: 0.006   # more steps want smaller ones
  batch: 1024
  average_steps: 50
