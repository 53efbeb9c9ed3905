# Fails when the latest omp behaves otherwise than the pin. docs/drift-workflow.yml is the form for other repositories.
name: drift

on:
  schedule:
    - cron: "17 5 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  drift:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: pip install --constraint constraints.txt .
      - uses: actions/cache/restore@v5
        with:
          path: ~/.cache/omp-conformance/observations
          key: omp-observations-${{ github.run_id }}
          restore-keys: omp-observations-
      # The step's own limit leaves time to keep what an unfinished run has found.
      - run: timeout --preserve-status 170m omp-conformance drift --to latest --bisect --accepted .github/accepted-drift.yaml --out drift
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
