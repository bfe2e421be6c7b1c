name: Test
on: [push, pull_request]

jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - id: cache
        uses: actions/cache@v4
        with:
          path: ~/.cargo/bin/wirework
          key: wirework-{version}-${{ runner.os }}
      # For a Wirework that is not from crates.io, add `--git URL`.
      - if: steps.cache.outputs.cache-hit != 'true'
        run: cargo install wirework --version {version} --locked --no-default-features --features game
      - run: wirework fmt --check
      - run: wirework check --deny-warnings
      - run: wirework test --coverage
