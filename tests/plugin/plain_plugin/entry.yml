- insert:
    - id: plain
      name: plain-memory
