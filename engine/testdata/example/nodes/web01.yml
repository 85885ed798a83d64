classes: [base]
parameters:
  domain: fra.example.com
  ntp_servers: [10.0.0.9]
