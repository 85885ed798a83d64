classes:
  - site.fra
  - role.web
parameters:
  ntp:
    servers: [10.0.0.9]  # appended to the site's list
  host:
    address: 192.0.2.11
    cpus: 8
