"""`python -m omp_conformance`."""

import os
import sys

if __name__ == "__main__":
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        del sys.path[0]  # Python put it there. A `random.py` of the user's is not to be imported.

    from omp_conformance.cli import main

    main()
