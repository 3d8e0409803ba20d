# Started by hand, on a commit that `changeset version` has prepared.
name: Release

on:
  workflow_dispatch:

permissions:
  contents: read

concurrency: release

jobs:
  ci:
    if: github.ref == 'refs/heads/main'
    uses: ./.github/workflows/ci.yml

  # Apart from `publish`, so that no dependency's code runs beside the credentials.
  pack:
    needs: ci
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - name: Refuse changesets that are in no version yet
        run: test -z "$(find .changeset -name '*.md' ! -name README.md)"
      - name: Name this repository, which provenance requires
        run: |
          for folder in . packages/*; do
            (cd "$folder" && npm pkg set repository.type=git "repository.directory=$folder" \
              "repository.url=git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY.git")
          done
      - run: npm run tarballs
      - uses: actions/upload-artifact@v4
        with:
          name: tarballs
          path: dist/*.tgz
          if-no-files-found: error

  publish:
    needs: pack
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: npm
    permissions:
      contents: write
      id-token: write
    steps:
      - uses: actions/setup-node@v5
        with:
          node-version: 24
          package-manager-cache: false
      - uses: actions/download-artifact@v5
        with:
          name: tarballs
      - name: Publish what the registry lacks, so that a failed release can be run again
        env:
          NPM_TOKEN: ${{ secrets.NPM_TOKEN }}
        run: |
          # npm's trusted publishing needs no token, but can be set up only for a package that exists.
          if [ -n "$NPM_TOKEN" ]; then
            registry=$(npm config get registry)
            npm config set "${registry#https:}:_authToken=$NPM_TOKEN"
          fi
          for tarball in ./*.tgz; do
            id=$(tar -xzOf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            [ -n "$(npm view "$id" version 2>/dev/null)" ] || npm publish "$tarball" --provenance --access public
          done
          echo "VERSION=${id##*@}" >>"$GITHUB_ENV"
      - name: Tag the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "v$VERSION" ./*.tgz --repo "$GITHUB_REPOSITORY" --target "$GITHUB_SHA" --notes "See CHANGELOG.md."
