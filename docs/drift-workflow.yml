# Copy this file to .github/workflows/omp-drift.yml. It fails when the latest omp behaves otherwise than the one you port.
# Set the two values under `env`, and create omp-accepted.yaml beside your code. It may be empty.
name: omp drift

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

env:
  PORTED_FROM: 18.2.3
  # What pip is to install omp-conformance from, at a fixed commit: git+https://…@COMMIT, or a folder of yours.
  OMP_CONFORMANCE: ./vendor/omp-conformance

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install "$OMP_CONFORMANCE"
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/omp-conformance/observations
          key: omp-observations-${{ github.run_id }}
          restore-keys: omp-observations-
      # The step's own limit leaves time to keep what an unfinished run has found.
      - run: timeout --preserve-status 50m omp-conformance drift --from "$PORTED_FROM" --to latest --accepted omp-accepted.yaml --out drift
      - if: ${{ always() }}
        uses: actions/cache/save@v5
        with:
          path: ~/.cache/omp-conformance/observations
          key: omp-observations-${{ github.run_id }}
      - if: ${{ always() && hashFiles('drift/report.md') != '' }}
        run: cat drift/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ always() }}
        uses: actions/upload-artifact@v7
        with:
          name: drift
          path: drift
