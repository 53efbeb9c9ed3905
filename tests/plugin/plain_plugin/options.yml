- id: plain
  config:
    records: !!js dshHomePath("plain-memory")
