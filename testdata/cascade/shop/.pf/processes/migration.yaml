id: migration
stages:
  - id: load
    parameters: {batch_size: 500}
