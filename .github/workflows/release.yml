name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      # This Node.js goes into the executable, so `make release` refuses it after its end of life.
      - uses: actions/setup-node@v6
        with:
          node-version: "24"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - name: Check that the tag is the version
        run: |
          wanted="v$(node -p 'require("./package.json").version')"
          if [ "$GITHUB_REF_NAME" != "$wanted" ]; then
            echo "The tag is $GITHUB_REF_NAME, but package.json calls for $wanted." >&2
            exit 1
          fi
      - name: Build
        env:
          # An optional repository variable: the image, without a tag, for the install YAML.
          REPOSITORY: ${{ vars.IMAGE_REPOSITORY }}
        run: make release IMG="${REPOSITORY:-waitrequest}:${GITHUB_REF_NAME#v}"
      - uses: actions/upload-artifact@v6
        with:
          name: release
          path: release/
          if-no-files-found: error
