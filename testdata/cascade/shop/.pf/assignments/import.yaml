process: migration
stage: load
override_reason: the catalogue does not fit into 256M
parameters:
  php: {memory_limit: 1G}
