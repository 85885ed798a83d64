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
