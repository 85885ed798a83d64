parameters:
  postgresql:
    listen: ${host:address}
    port: 5432
    # A query: the address of each web server of the same site and environment.
    clients: $[ exports:address if exports:role == web and exports:site == self:site:name ]
applications:
  - postgresql
