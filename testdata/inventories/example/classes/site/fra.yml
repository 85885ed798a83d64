classes:
  - base
parameters:
  site:
    domain: fra.example.com
    name: fra
  ntp:
    ~servers: ["ntp.${site:domain}"]  # "~" replaces the inherited list
