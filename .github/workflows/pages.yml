name: Publish the site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  address:
    runs-on: ubuntu-24.04
    permissions:
      pages: read
    outputs:
      url: ${{ steps.pages.outputs.base_url }}
    steps:
      - id: pages
        uses: actions/configure-pages@v5

  test:
    needs: address
    uses: ./.github/workflows/test.yml
    with:
      public-url: ${{ needs.address.outputs.url }}

  publish:
    needs: test
    runs-on: ubuntu-24.04
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v5
        with:
          name: built
      - run: mkdir site && tar -xzf esker-site.tar.gz -C site
      - uses: actions/upload-pages-artifact@v4
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v4
