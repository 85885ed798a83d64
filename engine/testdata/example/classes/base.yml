parameters:
  domain: example.com
  ntp_servers:
    - ntp.${domain}
