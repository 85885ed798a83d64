parameters:
  test_stands:
    - {id: local, url: "http://localhost:8080/", user: robot, password: local-only}
    - {id: legacy, url: "http://legacy.example.com/", user: robot}
