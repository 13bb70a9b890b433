# Copy to .github/workflows/memory.yml, and put your system's name in place of `notebook`.
# First commit the two baselines, from the same commands with --memory-update-baseline.
# requirements.txt must install your project and pytest-memops.
# The actions run on Node 24, for which a self-hosted runner must be version 2.327.1 or later.
name: memory

on:
  pull_request:
  push:
    branches: ["release/**"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  evidence:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      # The matcher's models, which only a system that rewrites its memories downloads.
      - uses: actions/cache@v5
        with:
          path: ~/.cache/huggingface
          key: memops-models-${{ hashFiles('requirements.txt') }}
      - run: pytest --memory-system=notebook --memory-baseline=baseline.json --memory-check
      - if: ${{ !cancelled() && hashFiles('reports/latest/report.md') != '' }}
        run: cat reports/latest/report.md >> "$GITHUB_STEP_SUMMARY"

  answers:
    if: github.event_name != 'pull_request'
    runs-on: ubuntu-latest
    env:
      MEMOPS_CACHE_DIR: ${{ github.workspace }}/.memops-cache
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r requirements.txt
      - uses: actions/cache/restore@v5
        with:
          path: .memops-cache
          key: memops-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: memops-
      - run: >-
          pytest --memory-system=notebook --memory-reader="$READER"
          --memory-baseline=answers-baseline.json --memory-max-tokens=5000000
        env:
          READER: ${{ vars.MEMORY_READER }}
          LLM_BASE_URL: ${{ vars.LLM_BASE_URL }}
          LLM_API_KEY: ${{ secrets.LLM_API_KEY }}
      # Saved after a failure too, so that a rerun pays only for what is left.
      - if: always()
        uses: actions/cache/save@v5
        with:
          path: .memops-cache
          key: memops-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() && hashFiles('reports/latest/report.md') != '' }}
        run: cat reports/latest/report.md >> "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: memory-report
          path: reports/latest
