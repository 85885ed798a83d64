classes:
  - base
parameters:
  site:
    domain: ams.example.com
    name: ams
