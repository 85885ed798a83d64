parameters:
  security: {tls: {min_version: "1.0"}}
