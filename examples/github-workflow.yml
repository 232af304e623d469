name: Lint games
on: [push, pull_request]
permissions:
  contents: read
  security-events: write
jobs:
  lint:
    runs-on: ubuntu-latest
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      # Replace OWNER by the owner of the copy of gdl-analyze that you use, and main by a commit.
      - uses: OWNER/gdl-analyze@main
        with:
          paths: games
          arguments: --shard ${{ matrix.shard }}/2
          sarif: games.sarif
      - if: ${{ !cancelled() }}
        uses: github/codeql-action/upload-sarif@v3
        with:
          sarif_file: games.sarif
          category: gdl-analyze-${{ matrix.shard }}
