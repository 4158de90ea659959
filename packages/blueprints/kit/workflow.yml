name: Nerviz

on:
  pull_request:
    types: [opened, synchronize, reopened, labeled, unlabeled]

permissions:
  contents: read

jobs:
  rules:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: node .claude/hooks/nerviz.cjs doctor --gate
      # The label is how a maintainer lets a deliberate change to a protected file in.
      - run: node .claude/hooks/nerviz.cjs ci --base "origin/$BASE" --allow "$ALLOW"
        env:
          BASE: ${{ github.base_ref }}
          ALLOW: ${{ contains(github.event.pull_request.labels.*.name, 'nerviz-allow') && 'all' || '' }}
