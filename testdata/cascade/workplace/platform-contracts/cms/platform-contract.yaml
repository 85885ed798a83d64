id: cms
version: 5.1.0
extends: [php]
parameters:
  php: {memory_limit: 256M}
