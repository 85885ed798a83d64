classes:
  - site.fra
  - role.db
parameters:
  host:
    address: 192.0.2.21
