"""`python -m omp_conformance`."""

from omp_conformance.cli import main

if __name__ == "__main__":
    main()
