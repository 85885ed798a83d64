id: agency
locked:
  - security:tls
  - {path: "deploy:region", allow_override: [project]}
export_policy:
  redact: ["test_stands:*:user"]
parameters:
  security: {tls: {min_version: "1.3"}}
  deploy: {region: eu-central}
