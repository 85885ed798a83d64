id: php
version: "8.3"
parameters:
  php: {memory_limit: 128M, xdebug: true}
