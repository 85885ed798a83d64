classes:
  - site.fra
  - role.web
parameters:
  host:
    address: 192.0.2.12
