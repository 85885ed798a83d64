# The inventory of ../example in one file, for the storage type yaml_file.
---
name: base
parameters:
  ntp:
    servers: [pool.ntp.org]
  host:
    name: ${_reclass_:name:short}
    fqdn: ${host:name}.${site:domain}
  ssh:
    # "=" locks the key: no later class or node may set it.
    =permit_root_login: false
applications:
  - ntp
  - sshd
# What other nodes can ask for.
exports:
  address: ${host:address}
  role: ${role}
  site: ${site:name}
---
name: site.ams
classes:
  - base
parameters:
  site:
    domain: ams.example.com
    name: ams
---
name: site.fra
classes:
  - base
parameters:
  site:
    domain: fra.example.com
    name: fra
  ntp:
    ~servers: ["ntp.${site:domain}"]  # "~" replaces the inherited list
---
name: service.nginx
parameters:
  nginx:
    server_name: ${host:fqdn}
    listen: ${host:address}:443
    # 2, unless something sets host:cpus.
    workers: ${host:cpus::2}
applications:
  - nginx
---
name: service.postgresql
parameters:
  postgresql:
    listen: ${host:address}
    port: 5432
    # A query: the address of each web server of the same site and environment.
    clients: $[ exports:address if exports:role == web and exports:site == self:site:name ]
applications:
  - postgresql
---
name: role.db
classes:
  - service.postgresql
parameters:
  role: db
---
name: role.web
classes:
  - service.nginx
parameters:
  role: web
---
name: db01
type: node
classes:
  - site.fra
  - role.db
parameters:
  host:
    address: 192.0.2.21
---
name: web01
type: node
classes:
  - site.fra
  - role.web
parameters:
  ntp:
    servers: [10.0.0.9]  # appended to the site's list
  host:
    address: 192.0.2.11
    cpus: 8
---
name: web02
type: node
classes:
  - site.fra
  - role.web
parameters:
  host:
    address: 192.0.2.12
---
name: web03
type: node
environment: staging
classes:
  - site.ams
  - role.web
applications:
  - ~ntp  # a container, which has its host's clock
parameters:
  host:
    address: 198.51.100.11
