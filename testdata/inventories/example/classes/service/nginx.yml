parameters:
  nginx:
    server_name: ${host:fqdn}
    listen: ${host:address}:443
    # 2, unless something sets host:cpus.
    workers: ${host:cpus::2}
applications:
  - nginx
