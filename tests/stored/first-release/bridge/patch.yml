- insert:
    - id: omp-memory
      name: omp-conformance-bridge
