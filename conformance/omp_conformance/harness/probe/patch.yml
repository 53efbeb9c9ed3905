- insert:
    - id: omp-conformance-probe
      name: omp-conformance-probe
