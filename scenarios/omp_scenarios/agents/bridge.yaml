# docs/black-box.md describes the format. The promises of a plugin are the checks `plugin/*`.
format: 2
scenarios:
  - checks:
      bridge/dsh/offline: Reading and writing memory tries to reach no other host.
    projects:
      app: {learned.md: "- ${old_word}\n"}
    launches:
      - agent: dsh
        in: app
        steps:
          - expect: {has: ["${old_word}"]}
          - page: {has: ["${old_word}"]}
          - learn: Run the migrations first.
          - offline: true
