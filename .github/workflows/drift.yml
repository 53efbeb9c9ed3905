# Fails when the latest omp behaves otherwise than the pin. docs/gate-on-drift.md explains the options.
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
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: pip install --constraint constraints.txt .
      - run: omp-conformance drift --to latest --bisect --accepted .github/accepted-drift.yaml --out drift
      - if: ${{ !cancelled() && hashFiles('drift/report.md') != '' }}
        run: cat drift/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: drift
          path: drift
