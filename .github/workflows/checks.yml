name: Lint and test

on:
  push:
  pull_request:
  workflow_call:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    env:
      # The runner's `chromium` is a development snapshot, and its Chrome is a stable release.
      CHROMIUM: google-chrome
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-node@v5
        with:
          node-version: "22"
      - name: Install Firefox and WebKit, whose tests would otherwise skip
        run: sudo apt-get update && sudo apt-get install -y firefox webkit2gtk-driver xvfb
      - run: make lint
      - run: make test
