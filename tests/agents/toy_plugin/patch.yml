- insert:
    - id: toy
      name: toy-memory
      config:
        root: !!js process.env.HOME + "/.omp/agent/memories"
