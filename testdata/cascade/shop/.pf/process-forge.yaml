id: shop
platform_contracts: [cms]
templates:
  - {id: report, version: 0.3.1}
parameters:
  deploy: {region: eu-west}
  php: {xdebug: null}
  test_stands:
    - {id: legacy, _delete: true}
