# Opens a pull request when the published OpenAPI document has changed.
# It needs `published: URL` in overrides/provider.yaml.
name: API changes

on:
  schedule:
    - cron: "23 5 * * *"
  workflow_dispatch:

permissions:
  contents: write
  pull-requests: write

concurrency: api

jobs:
  watch:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: ./.github/actions/tfsmith
      - run: tfsmith propose --publish
        env:
          GH_TOKEN: ${{ github.token }}
          GIT_AUTHOR_NAME: &bot github-actions[bot]
          GIT_AUTHOR_EMAIL: &email 41898282+github-actions[bot]@users.noreply.github.com
          GIT_COMMITTER_NAME: *bot
          GIT_COMMITTER_EMAIL: *email
