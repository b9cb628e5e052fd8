name: Book

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: "17 5 * * 1" # weekly and without a cache, to catch an environment that has rotted
  workflow_dispatch:

permissions:
  contents: read

env:
  BOOK_REPOSITORY: ${{ github.server_url }}/${{ github.repository }}
  BOOK_BRANCH: notebooks
  BOOK_SITE: ${{ vars.BOOK_SITE || format('https://{0}.github.io/{1}', github.repository_owner, github.event.repository.name) }}
  BOOK_JUPYTERHUB: ${{ vars.BOOK_JUPYTERHUB }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
      - run: bash .ci/run
      - if: matrix.python == '3.11'
        run: make exhaustive pdf
      - if: matrix.python == '3.11'
        uses: actions/upload-pages-artifact@v5
        with:
          path: _build/html

  notebooks:
    if: github.ref == 'refs/heads/main' && github.event_name != 'schedule'
    needs: test
    runs-on: ubuntu-latest
    concurrency: notebooks
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install --quiet -r requirements.txt
      - run: |
          git config user.name "$GITHUB_ACTOR"
          git config user.email "$GITHUB_ACTOR@users.noreply.github.com"
          bash .ci/publish-notebooks

  deploy:
    needs: notebooks
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
