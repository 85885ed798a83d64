classes:
  - service.postgresql
parameters:
  role: db
