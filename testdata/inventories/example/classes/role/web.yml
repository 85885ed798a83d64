classes:
  - service.nginx
parameters:
  role: web
