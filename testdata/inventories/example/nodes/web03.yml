environment: staging
classes:
  - site.ams
  - role.web
applications:
  - ~ntp  # a container, which has its host's clock
parameters:
  host:
    address: 198.51.100.11
