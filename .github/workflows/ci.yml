name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/cache@v4
        with:
          path: ~/.cache/scribe-for-opencut
          key: models-${{ hashFiles('lib/models/catalogue.ts') }}
      - uses: mamba-org/setup-micromamba@v2
      - run: .ci/run
