workplace: {manifest: ../workplace/workplace.yaml}
overrides:
  parameters:
    test_stands:
      - {id: local, user: tester}
