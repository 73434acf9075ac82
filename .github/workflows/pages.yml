name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

env:
  # The branch that the Colab links name, in _extensions/econbook/filters/notebook.lua.
  BRANCH: econbook-notebooks

jobs:
  # The tests hold this book's numbers, which an edit of the data changes, so none of them runs here.
  build:
    runs-on: ubuntu-latest
    outputs:
      colab: ${{ steps.colab.outputs.linked }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
          cache: pip
      - run: make book
      - uses: actions/upload-pages-artifact@v3
        with:
          path: _book
      - name: See whether the pages send Colab to this repository
        id: colab
        run: |
          link="colab.research.google.com/github/$GITHUB_REPOSITORY/blob/$BRANCH/"
          if grep -rqiF --include='*.html' "$link" _book; then
            echo linked=true >> "$GITHUB_OUTPUT"
          else
            echo "::notice::No notebooks for Colab: repo-url in _quarto.yml is not this repository."
          fi
      - if: steps.colab.outputs.linked
        uses: actions/upload-artifact@v4
        with:
          name: notebooks
          path: _book/notebooks/*.ipynb

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4

  notebooks:
    if: github.ref == 'refs/heads/main' && needs.build.outputs.colab
    needs: build
    runs-on: ubuntu-latest
    concurrency: notebooks
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: notebooks
          path: ${{ runner.temp }}/notebooks
      # The push is never forced, so it cannot undo a commit that arrives meanwhile.
      - name: Commit the notebooks to their branch
        run: |
          publisher="econbook publisher"
          git config user.name "$publisher"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          existing=$(git ls-remote origin "refs/heads/$BRANCH")
          if [ -n "$existing" ]; then
            git fetch --quiet origin "refs/heads/$BRANCH"
            parent=$(git rev-parse FETCH_HEAD)
            if [ "$(git log --format=%cn "$parent" | sort -u)" != "$publisher" ]; then
              echo "::error::$BRANCH holds commits that this workflow did not make. Rename that branch."
              exit 1
            fi
          fi
          git read-tree --empty
          git --work-tree="$RUNNER_TEMP/notebooks" add --all --force
          tree=$(git write-tree)
          if [ -z "$existing" ] || [ "$tree" != "$(git rev-parse "$parent^{tree}")" ]; then
            commit=$(git commit-tree "$tree" ${existing:+-p "$parent"} -m "Publish the notebooks of $GITHUB_SHA")
            git push --quiet origin "$commit:refs/heads/$BRANCH"
          fi
